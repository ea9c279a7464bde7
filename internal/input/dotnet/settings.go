package dotnet

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// runtimeConfig is the part of a NAME.runtimeconfig.json that the lab reads and writes.
type runtimeConfig struct {
	Options struct {
		Framework struct {
			Name    string `json:"name"`
			Version string `json:"version"`
		} `json:"framework"`
		Properties map[string]json.RawMessage `json:"configProperties,omitempty"`
	} `json:"runtimeOptions"`
}

// readRuntimeConfig gives an empty one for an assembly that has none beside it.
func readRuntimeConfig(assembly string) (config runtimeConfig, err error) {
	path := strings.TrimSuffix(assembly, filepath.Ext(assembly)) + ".runtimeconfig.json"
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return config, nil
	}
	if err == nil {
		text, err = unicode.UTF8BOM.NewDecoder().Bytes(text)
	}
	if err == nil {
		err = json.Unmarshal(text, &config)
	}
	if err != nil {
		return config, fmt.Errorf("%s: %w", path, err)
	}
	return config, nil
}

// Settings gives the switches of a program's runtime configuration, spelt as AppContext gives them to it.
func Settings(assembly string) (map[string]string, error) {
	config, err := readRuntimeConfig(assembly)
	settings := map[string]string{}
	for name, value := range config.Options.Properties {
		var text string
		if json.Unmarshal(value, &text) != nil {
			text = string(value) // a number or a truth value
		}
		settings[name] = text
	}
	return settings, err
}

// writeRuntimeConfig writes one that names the SDK's own runtime, with the switches of a program.
func (s *SDK) writeRuntimeConfig(path, program string) error {
	config, err := readRuntimeConfig(program)
	if err != nil {
		return err
	}
	config.Options.Framework.Name = "Microsoft.NETCore.App"
	config.Options.Framework.Version = s.RuntimeVersion
	text, err := json.Marshal(config)
	if err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o666)
}
