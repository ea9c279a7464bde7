
// The controls: each number and its slider follow one another, and the choice follows both.
{
  const form = document.getElementById("preferences");
  const [evidence, checklists] = ["evidence", "checklists"].map((id) => JSON.parse(document.getElementById(id).textContent));
  const numbers = [...form.querySelectorAll("input[type=number]")];

  const outcome = (verdict) => {
    if (!verdict) return ["No choice: give a weight to something that was measured."];
    const named = (title, id, names) => (names.length > 0 ? [` ${title}: `, element("span", { id }, names.join(", ")), "."] : []);
    return [
      "With these weights the choice is ",
      element("a", { id: "tried-choice", href: `#${checklists[verdict.choice]}` }, verdict.choice),
      ".",
      ...named("As good", "tried-equals", verdict.equallyGood),
      ...named("The way up", "tried-way-up", verdict.wayUp),
    ];
  };

  const show = () => {
    const { margin, ...weights } = Object.fromEntries(numbers.map((input) => [input.name, input.valueAsNumber]));
    const isValid = form.checkValidity();
    const words = isValid ? outcome(applyRule(evidence, weights, margin)) : ["Each must be a number of zero or more."];
    document.getElementById("tried").replaceChildren(...words);
    const pairs = Object.entries(weights).map((pair) => pair.join("="));
    document.getElementById("tried-command").textContent = isValid ? `${form.dataset.command} --weights ${pairs} --margin ${margin}` : "";
  };

  form.addEventListener("input", ({ target }) => {
    for (const input of target.closest("div").querySelectorAll("input")) {
      if (input !== target) input.value = target.value;
    }
    show();
  });
  // The event comes before the values change.
  form.addEventListener("reset", () => setTimeout(show));
  form.addEventListener("submit", (event) => event.preventDefault());
  show();
}
