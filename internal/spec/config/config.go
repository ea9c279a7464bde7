// Package config reads and checks an experiment's YAML file. Every error names the file, the line
// and the key. It is told which names exist, and opens no file that the configuration mentions.
package config

//go:generate cp ../../../exp.yaml exp.yaml

import (
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"ehlab/internal/base/child"
	"ehlab/internal/spec"

	"github.com/go-viper/mapstructure/v2"
	"github.com/spf13/viper"
)

// Default is the commented file that holds every key's default.
//
//go:embed exp.yaml
var Default string

// FileName is what a configuration file is usually called.
const FileName = "exp.yaml"

// maxFileBytes bounds a configuration file.
const maxFileBytes = 1 << 20

// Config is one experiment. exp.yaml explains each key.
type Config struct {
	Encodings  []string       `json:"encodings"`
	Workloads  []Workload     `json:"workloads"`
	Corpus     []string       `json:"corpus"`
	Variants   []spec.Variant `json:"variants"`
	Peers      []string       `json:"peers"`
	Samples    int            `json:"samples"`
	SideBySide bool           `json:"side_by_side"`
	Seed       uint64         `json:"seed"`
	Weights    spec.Weights   `json:"weights"`
	Margin     float64        `json:"margin"`
	Fuzz       Fuzz           `json:"fuzz"`
	Probes     bool           `json:"probes"`
	Hazards    bool           `json:"hazards"`
	Scaling    bool           `json:"scaling"`
	Limits     Limits         `json:"limits"`

	// Notes tell the user of keys that earlier releases had, and that are ignored.
	Notes []string `json:"-"`
	// File is where it was read from; empty for the default.
	File  string         `json:"-"`
	lines map[string]int // of each key and list item in File, by path
}

// A Workload is one entry of the list of workloads. A single value stands for its Path.
type Workload struct {
	Path  string   `json:"path"` // a name, file, folder or glob
	Args  []string `json:"args"`
	Stdin string   `json:"stdin"` // a file
}

// Fuzz is the fuzzer's budget.
type Fuzz struct {
	Count int           `json:"count"`
	Time  time.Duration `json:"time"`
}

// Limits bound one run of a program.
type Limits struct {
	Time        time.Duration `json:"time"`
	OutputBytes int           `json:"output_bytes"`
	HeapBytes   int           `json:"heap_bytes"`
}

// Child gives the limits that are enforced from outside the program.
func (l Limits) Child() child.Limits { return child.Limits{Time: l.Time, OutputBytes: l.OutputBytes} }

// Names lists what a configuration may name.
type Names struct {
	Encodings, Passes, Safeguards []string
	// Added holds the encodings, among Encodings, that a user's own main has registered.
	// They take part unless the file lists the encodings itself.
	Added []string
	// With holds the passes that a variant may add.
	With []string
}

// Load reads a file over the defaults. An empty path gives the defaults alone.
func Load(path string, names Names) (*Config, error) {
	var text []byte
	if path != "" {
		var err error
		if text, err = read(path); err != nil {
			return nil, fmt.Errorf("reading the configuration: %w", err)
		}
	}
	return parse(path, text, names)
}

func read(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	text, err := io.ReadAll(io.LimitReader(f, maxFileBytes+1))
	if len(text) > maxFileBytes {
		return nil, fmt.Errorf("%s is larger than %d bytes", path, maxFileBytes)
	}
	return text, err
}

func parse(path string, text []byte, names Names) (*Config, error) {
	c := &Config{File: path, lines: map[string]int{}}
	given, err := c.readKeys(text)
	if err != nil {
		return nil, err
	}
	defaults, err := (&Config{lines: map[string]int{}}).readKeys([]byte(Default))
	if err != nil {
		return nil, err
	}
	settings := viper.New()
	err = errors.Join(settings.MergeConfigMap(defaults), settings.MergeConfigMap(given))
	if err == nil {
		err = settings.Unmarshal(c, func(d *mapstructure.DecoderConfig) { d.TagName = "json" })
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if given["encodings"] == nil {
		c.Encodings = append(c.Encodings, names.Added...)
	}
	if len(c.Notes) > 0 {
		c.Weights = c.Weights.OrDefault()
	}
	if err := c.validate(names); err != nil {
		return nil, err
	}
	return c, nil
}

// Dir is the folder that relative paths in the configuration start from.
func (c *Config) Dir() string { return filepath.Dir(c.File) }

// At says where in the file an error arose, if there is one. A key is a path such as "variants[1].skip[0]".
func (c *Config) At(key string, err error) error {
	if err == nil {
		return nil
	}
	if c.File == "" {
		return fmt.Errorf("%s: %w", key, err)
	}
	for outer := key; outer != ""; outer = outer[:max(0, strings.LastIndexAny(outer, ".["))] {
		if line, ok := c.lines[outer]; ok {
			return fmt.Errorf("%s:%d: %s: %w", c.File, line, key, err)
		}
	}
	return fmt.Errorf("%s: %s: %w", c.File, key, err)
}

// Item is the key of a list's item.
func Item(list string, index int) string { return fmt.Sprintf("%s[%d]", list, index) }
