package cil_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyTailCallsOnACycleAreRewritten(t *testing.T) {
	t.Parallel()
	m, err := importFile(t, assemble(t, writeFile(t, "tail.il", `
		.assembly extern mscorlib {} .assembly calls {}
		.method static void Main() { .entrypoint tail. call void Enter() ret }
		.method static void Enter() { tail. call void Ping() ret }
		.method static void Ping() { tail. call void Pong() ret }
		.method static void Pong() { call void Enter() tail. call void Ping() ret }`)))
	require.NoError(t, err)
	for name, want := range map[string]bool{"Main": false, "Enter": false, "Ping": true, "Pong": true} {
		text := m.Func("<Module>." + name).String()
		assert.Equal(t, want, strings.Contains(text, "tail.next"), text)
	}
}
