package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"ehlab/internal/base/suggest"
)

// checkShape holds the text against Config's type, and notes the line of each key. Viper knows no
// lines, passes over unknown keys, and would round 2.5 samples without a word.
func (c *Config) checkShape(text []byte) error {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for documents := 0; ; documents++ {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("%s: %w", c.File, err)
		}
		root := document.Content[0]
		switch {
		case root.Tag == "!!null":
			continue
		case documents > 0:
			return fmt.Errorf("%s:%d: a second YAML document; a file describes one experiment", c.File, root.Line)
		case root.Kind != yaml.MappingNode:
			return fmt.Errorf("%s:%d: expected keys and values, such as `samples: 10`", c.File, root.Line)
		}
		// Decoding rejects repeated keys, and aliases that loop or explode.
		if err := root.Decode(new(any)); err != nil {
			return fmt.Errorf("%s: %w", c.File, err)
		}
		if err := c.checkKeys("", root, reflect.TypeFor[Config]()); err != nil {
			return err
		}
	}
}

func (c *Config) checkValue(key string, node *yaml.Node, want reflect.Type) error {
	switch {
	case node.Kind == yaml.AliasNode:
		return c.checkValue(key, node.Alias, want)
	case node.Tag == "!!null":
		return nil
	case want.Kind() == reflect.Slice:
		return c.checkItems(key, node, want.Elem())
	case want.Kind() == reflect.Struct && node.Kind == yaml.MappingNode:
		return c.checkKeys(key+".", node, want)
	case want.Kind() == reflect.Struct:
		keys, _ := fields(want)
		return c.At(key, fmt.Errorf("expected keys and values, with keys among %s", strings.Join(keys, ", ")))
	case node.Kind != yaml.ScalarNode:
		return c.At(key, errors.New("expected a single value"))
	}
	if _, err := parseScalar(node.Value, want); err != nil {
		return c.At(key, err)
	}
	return nil
}

// checkItems takes a single value for a list of one.
func (c *Config) checkItems(key string, node *yaml.Node, want reflect.Type) error {
	items := node.Content
	if node.Kind != yaml.SequenceNode {
		items = []*yaml.Node{node}
	}
	for i, item := range items {
		c.lines[Item(key, i)] = item.Line
		if item.Tag == "!!null" {
			return c.At(Item(key, i), errors.New("the item is empty"))
		}
		if err := c.checkValue(Item(key, i), item, want); err != nil {
			return err
		}
	}
	return nil
}

func (c *Config) checkKeys(prefix string, node *yaml.Node, want reflect.Type) error {
	keys, types := fields(want)
	seen := map[string]bool{}
	for i := 0; i < len(node.Content); i += 2 {
		name, value := node.Content[i], node.Content[i+1]
		if name.Tag == "!!merge" {
			if err := c.checkValue(strings.TrimSuffix(prefix, "."), value, want); err != nil {
				return err
			}
			continue
		}
		key, err := suggest.Pick("key", name.Value, keys)
		if err != nil {
			return fmt.Errorf("%s:%d: %w", c.File, name.Line, err)
		}
		c.lines[prefix+key] = name.Line
		if seen[key] {
			return c.At(prefix+key, errors.New("the key is given twice"))
		}
		seen[key] = true
		if err := c.checkValue(prefix+key, value, types[key]); err != nil {
			return err
		}
	}
	return nil
}

// fields gives a struct's keys in order, and the type of each.
func fields(t reflect.Type) ([]string, map[string]reflect.Type) {
	var keys []string
	types := map[string]reflect.Type{}
	for field := range t.Fields() {
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" && key != "-" {
			keys = append(keys, key)
			types[key] = field.Type
		}
	}
	return keys, types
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

// decodeScalar makes viper read quoted values as checkShape did.
func decodeScalar(_, want reflect.Type, value any) (any, error) {
	if text, ok := value.(string); ok {
		return parseScalar(text, want)
	}
	return value, nil
}
