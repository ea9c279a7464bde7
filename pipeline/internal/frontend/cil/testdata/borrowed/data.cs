// System.Data's tables, constraints and expressions.
using System.Data;

var table = new DataTable("parts");
table.PrimaryKey = [table.Columns.Add("id", typeof(int))];
table.Columns.Add("price", typeof(decimal));
table.Columns.Add("gross", typeof(decimal), "price * 1.2");
for (int i = 0; i < 5; i++)
    table.Rows.Add(i, i * 2.5m);
Console.WriteLine(table.Compute("sum(gross)", "id > 1") + " " + table.Select("price < 6", "id desc")[0]["gross"]);
try { table.Rows.Add(1, 0m); }
catch (ConstraintException e) { Console.WriteLine(e.Message); }
