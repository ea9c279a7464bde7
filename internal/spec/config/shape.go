package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"ehlab/internal/base/suggest"
	"ehlab/internal/spec"
)

// keys is a YAML mapping whose keys have their known spelling, and whose values have the types of
// Config's fields. It is the form that viper merges.
type keys = map[string]any

// readKeys holds the text against Config's type, and notes the line of each key. Left to itself viper
// knows no lines, passes over unknown keys, rounds 2.5 samples, and reads the name 1.10 as a number.
func (c *Config) readKeys(text []byte) (keys, error) {
	found := keys{}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for documents := 0; ; documents++ {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return found, nil
		} else if err != nil {
			return nil, cmp.Or(c.findPasted(text), fmt.Errorf("%s: %w", c.File, err))
		}
		root := document.Content[0]
		if root.Tag == "!!null" {
			continue
		}
		if documents > 0 {
			return nil, fmt.Errorf("%s:%d: a second YAML document; a file describes one experiment", c.File, root.Line)
		}
		if err := c.findOddSpace(root); err != nil {
			return nil, err
		}
		if root.Kind != yaml.MappingNode {
			return nil, fmt.Errorf("%s:%d: expected keys and values, such as `samples: 10`", c.File, root.Line)
		}
		// Decoding rejects repeated keys, and aliases that loop or explode.
		err := root.Decode(new(any))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.File, err)
		}
		if found, err = c.readMapping("", root, reflect.TypeFor[Config]()); err != nil {
			return nil, err
		}
	}
}

// readValue gives nil for a value that is left empty.
func (c *Config) readValue(key string, node *yaml.Node, want reflect.Type) (any, error) {
	switch {
	case node.Kind == yaml.AliasNode:
		return c.readValue(key, node.Alias, want)
	case node.Tag == "!!null" && (node.Value == "" || want.Kind() != reflect.String):
		return nil, nil
	case want.Kind() == reflect.Slice:
		return c.readItems(key, node, want.Elem())
	case want.Kind() == reflect.Struct && node.Kind == yaml.MappingNode:
		return c.readMapping(key+".", node, want)
	case want == reflect.TypeFor[Workload]() && node.Kind == yaml.ScalarNode:
		return keys{"path": node.Value}, nil
	case want.Kind() == reflect.Struct:
		names, _ := fields(want)
		return nil, c.At(key, fmt.Errorf("expected keys and values, with keys among %s", strings.Join(names, ", ")))
	case node.Kind != yaml.ScalarNode:
		return nil, c.At(key, errors.New("expected a single value"))
	}
	value, err := parseScalar(node.Value, want)
	return value, c.At(key, err)
}

// readItems takes a single value for a list of one.
func (c *Config) readItems(key string, node *yaml.Node, want reflect.Type) ([]any, error) {
	items := node.Content
	if node.Kind != yaml.SequenceNode {
		items = []*yaml.Node{node}
	}
	values := []any{}
	for i, item := range items {
		c.lines[Item(key, i)] = item.Line
		value, err := c.readValue(Item(key, i), item, want)
		if err != nil {
			return nil, err
		}
		if value == nil {
			return nil, c.At(Item(key, i), errors.New("the item is empty"))
		}
		values = append(values, value)
	}
	return values, nil
}

func (c *Config) readMapping(prefix string, node *yaml.Node, want reflect.Type) (keys, error) {
	found, err := c.readMerged(prefix, node, want)
	if err != nil {
		return nil, err
	}
	names, types := fields(want)
	seen := map[string]bool{}
	for pair := range slices.Chunk(node.Content, 2) {
		name := pair[0]
		if name.Tag == "!!merge" {
			continue
		}
		if prefix == "weights." && slices.Contains(spec.RetiredWeights, strings.ToLower(name.Value)) {
			c.Notes = []string{fmt.Sprintf("%s:%d: %s", c.File, name.Line, spec.RetiredNote)}
			continue
		}
		key, err := suggest.Pick("key", name.Value, names)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", c.File, name.Line, err)
		}
		c.lines[prefix+key] = name.Line
		if seen[key] {
			return nil, c.At(prefix+key, errors.New("the key is given twice"))
		}
		seen[key] = true
		if found[key], err = c.readValue(prefix+key, pair[1], types[key]); err != nil {
			return nil, err
		}
		if found[key] == nil {
			delete(found, key)
		}
	}
	return found, nil
}

// readMerged gives the keys that `<<: *a` or `<<: [*a, *b]` brings into a mapping. The first to have a key wins.
func (c *Config) readMerged(prefix string, node *yaml.Node, want reflect.Type) (keys, error) {
	var sources []*yaml.Node
	for pair := range slices.Chunk(node.Content, 2) {
		switch {
		case pair[0].Tag != "!!merge":
		case pair[1].Kind == yaml.SequenceNode:
			sources = append(sources, pair[1].Content...)
		default:
			sources = append(sources, pair[1])
		}
	}
	found := keys{}
	for _, source := range slices.Backward(sources) {
		merged, err := c.readMapping(prefix, cmp.Or(source.Alias, source), want)
		if err != nil {
			return nil, err
		}
		maps.Copy(found, merged)
	}
	return found, nil
}

// fields gives a struct's keys in order, and the type of each.
func fields(t reflect.Type) ([]string, map[string]reflect.Type) {
	var names []string
	types := map[string]reflect.Type{}
	for field := range t.Fields() {
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" && key != "-" {
			names = append(names, key)
			types[key] = field.Type
		}
	}
	return names, types
}

// parseScalar reads text as a value of the wanted type.
func parseScalar(text string, want reflect.Type) (value any, err error) {
	var expected string
	switch trimmed := strings.TrimSpace(text); {
	case want == reflect.TypeFor[time.Duration]():
		expected = "a time with a unit, such as 10s or 2m"
		value, err = time.ParseDuration(trimmed)
	case want.Kind() == reflect.Int:
		expected = "a whole number"
		value, err = strconv.ParseInt(trimmed, 0, 64)
	case want.Kind() == reflect.Uint64:
		expected = "a whole number of zero or more"
		value, err = strconv.ParseUint(trimmed, 0, 64)
	case want.Kind() == reflect.Float64:
		expected = "a number, such as 2 or 0.5"
		value, err = strconv.ParseFloat(trimmed, 64)
	case want.Kind() == reflect.Bool:
		expected = "true or false"
		var truth bool
		err = (&yaml.Node{Kind: yaml.ScalarNode, Value: strings.ToLower(trimmed)}).Decode(&truth)
		if trimmed == "" {
			err = strconv.ErrSyntax
		}
		value = truth
	default:
		value = text
	}
	if err != nil {
		return nil, fmt.Errorf("%.80q is not %s", text, expected)
	}
	return value, nil
}
