package cil_test

import (
	"strings"
	"testing"
)

func TestOnlyTailCallsOnACycleAreRewritten(t *testing.T) {
	t.Parallel()
	m, err := importFile(t, assemble(t, writeFile(t, "tail.il", `
		.assembly extern mscorlib {} .assembly calls {}
		.method static void Main() { .entrypoint tail. call void Enter() ret }
		.method static void Enter() { tail. call void Ping() ret }
		.method static void Ping() { tail. call void Pong() ret }
		.method static void Pong() { call void Enter() tail. call void Ping() ret }`)))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]bool{"Main": false, "Enter": false, "Ping": true, "Pong": true} {
		if text := m.Func("<Module>." + name).String(); strings.Contains(text, "tail.next") != want {
			t.Errorf("rewritten is not %v in\n%s", want, text)
		}
	}
}
