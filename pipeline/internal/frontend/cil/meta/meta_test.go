package meta_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/saferwall/pe"

	"ehlab/pipeline/internal/frontend/cil/bail"
	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/corelib"
)

// MethodSpec is stored after nearly all other tables, so it is found only if their rows are sized rightly.
func TestTablesAgreeWithAnotherReader(t *testing.T) {
	a, err := meta.Open("corelib", corelib.Image)
	if err != nil {
		t.Fatal(err)
	}
	other, err := pe.NewBytes(corelib.Image, &pe.Options{})
	if err == nil {
		err = other.Parse()
	}
	if err != nil {
		t.Fatal(err)
	}
	var want, got []int
	for _, row := range other.CLR.MetadataTables[pe.MethodDef].Content.([]pe.MethodDefTableRow) {
		want = append(want, int(row.RVA), int(row.Signature))
	}
	for _, row := range other.CLR.MetadataTables[pe.MethodSpec].Content.([]pe.MethodSpecTableRow) {
		want = append(want, int(row.Method), int(row.Instantiation))
	}
	for row := 1; row <= a.Rows(meta.MethodDef); row++ {
		got = append(got, a.Int(meta.MethodRVA, row), a.Int(meta.MethodSignature, row))
	}
	for row := 1; row <= a.Rows(meta.MethodSpec); row++ {
		got = append(got, a.Int(meta.MethodSpecMethod, row), a.Int(meta.MethodSpecArguments, row))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestDecodeExpandsShortFormsAndTargets(t *testing.T) {
	body := meta.Body{Code: []byte{
		0x15,       // ldc.i4.m1
		0x1F, 0x80, // ldc.i4.s -128
		0xFE, 0x0C, 0x01, 0x01, // ldloc 257
		0x2B, 0xF7, // br.s 0
		0x45, 1, 0, 0, 0, 0xEF, 0xFF, 0xFF, 0xFF, // switch (1)
	}}
	want := []meta.Instruction{
		{Op: meta.LdcI4, Arg: -1}, {Op: meta.LdcI4, Offset: 1, Arg: -128}, {Op: meta.Ldloc, Offset: 3, Arg: 257},
		{Op: meta.Br, Offset: 7}, {Op: meta.Switch, Offset: 9, Arg: 1},
	}
	if diff := cmp.Diff(want, body.Decode(nil)); diff != "" {
		t.Error(diff)
	}
	if target := body.SwitchTarget(want[4], 0); target != 1 {
		t.Errorf("the switch goes to %d", target)
	}
	for _, code := range [][]byte{{0x24}, {0xFE}, {0xFE, 0xFF}, {0x20, 1}, {0x45, 0xFF, 0xFF, 0xFF, 0xFF}} {
		if bail.Run(func() { (&meta.Body{Code: code}).Decode(nil) }) == nil {
			t.Errorf("% x is decoded", code)
		}
	}
}
