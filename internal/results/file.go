package results

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// The files that Save writes.
const (
	JSONFile  = "results.json"
	BenchFile = "bench.txt"
)

// Save writes results.json and bench.txt into dir, which it creates if need be.
func Save(dir string, r *Results) error {
	stored, err := r.packed()
	if err != nil {
		return err
	}
	stored.Version = Version
	data, err := json.Marshal(stored)
	if err != nil {
		return fmt.Errorf("%s: %w", filepath.Join(dir, JSONFile), err)
	}
	if err := WriteFile(filepath.Join(dir, JSONFile), append(data, '\n')); err != nil {
		return err
	}
	var bench bytes.Buffer
	if err := WriteBench(&bench, r); err != nil {
		return err
	}
	return WriteFile(filepath.Join(dir, BenchFile), bench.Bytes())
}

// WriteFile replaces a file in one step, creating its folder if need be. If it fails or is
// interrupted, the old file stays as it was.
func WriteFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	clearHalfWritten(filepath.Dir(path))
	temp, err := os.CreateTemp(filepath.Dir(path), halfWritten)
	if err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	_, err = temp.Write(data)
	if err = errors.Join(err, temp.Chmod(0o644), temp.Sync(), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		return fmt.Errorf("writing %s: %w", path, errors.Join(err, os.Remove(temp.Name())))
	}
	return nil
}

// halfWritten starts the name of a file until WriteFile renames it.
const halfWritten = ".eh-lab-writing-"

// clearHalfWritten removes what a killed WriteFile left. A recent file may still be another process's.
func clearHalfWritten(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), halfWritten) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > time.Minute {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// Load reads a run, given its folder or its results.json.
func Load(path string) (*Results, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, JSONFile)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("no results: %w", err)
	}
	r, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}

func parse(data []byte) (*Results, error) {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, errors.New("the file is empty")
	}
	// The version is read first: a newer file may not fit this package's types.
	var stored head
	if err := json.Unmarshal(data, &stored); err != nil {
		return nil, damaged(data, err)
	}
	switch {
	case stored.Version < 1:
		return nil, errors.New("not a results file of eh-lab: it has no version")
	case stored.Version > Version:
		return nil, fmt.Errorf("format version %d is newer than this eh-lab, which reads version %d", stored.Version, Version)
	}
	r := new(Results)
	if err := json.Unmarshal(data, r); err != nil {
		return nil, damaged(data, err)
	}
	if err := r.unpack(); err != nil {
		return nil, fmt.Errorf("damaged: packed: %w", err)
	}
	if err := migrate(r, stored); err != nil {
		return nil, fmt.Errorf("damaged: packed_rows: %w", err)
	}
	if err := r.Validate(); err != nil {
		return nil, fmt.Errorf("damaged: %w", err)
	}
	return r, nil
}

// damaged adds the place to a decoding error.
func damaged(data []byte, err error) error {
	var offset int64
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = mistyped.Offset
	} else {
		return fmt.Errorf("damaged: %w", err)
	}
	before := data[:min(offset, int64(len(data)))]
	line, column := 1+bytes.Count(before, []byte("\n")), len(before)-bytes.LastIndexByte(before, '\n')-1
	return fmt.Errorf("damaged at line %d, column %d: %w", line, column, err)
}
