// Package cache keeps exact results from one run of the lab for the next. An entry is found only by the same executable,
// and only under the same inputs. Callers must put no time in it.
//
// Each entry is one file of gzipped JSON, which is written under another name and then renamed. So runs may share the
// folder without locks, and a killed one leaves no half entry. One that is damaged fails its checksum, and is a miss.
package cache

import (
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
)

// FolderVariable names the environment variable that moves the cache.
const FolderVariable = "EH_LAB_CACHE"

// A Cache may be used by several goroutines. A nil one holds nothing, and keeps nothing.
type Cache struct {
	dir   string
	lab   Key
	limit int64

	mu     sync.Mutex
	failed error
}

// Open gives the user's cache for the running executable.
func Open() (*Cache, error) {
	dir := os.Getenv(FolderVariable)
	if dir == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return nil, err
		}
		dir = filepath.Join(user, "eh-lab")
	}
	executable, err := os.Executable()
	if err != nil {
		return nil, err
	}
	lab, err := FileKey(executable)
	if err != nil {
		return nil, err
	}
	return At(dir, lab)
}

// At gives the cache in a folder, for the lab with the given key.
func At(dir string, lab Key) (*Cache, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	return &Cache{dir: dir, lab: lab, limit: limitBytes}, nil
}

// A Key stands for some inputs. It may be part of another.
type Key = string

// KeyOf differs for any two lists of parts.
func KeyOf(parts ...string) Key {
	sum := sha256.New()
	for _, part := range parts {
		_, _ = fmt.Fprint(sum, len(part), ":", part) // a hash never fails
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// FileKey stands for what a file holds.
func FileKey(path string) (Key, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	return hex.EncodeToString(sum.Sum(nil)), err
}

func (c *Cache) path(key Key) string { return filepath.Join(c.dir, KeyOf(c.lab, key)+entrySuffix) }

// Load gives what Store was given under a key.
func Load[T any](c *Cache, key Key) (value T, found bool) {
	if c == nil {
		return value, false
	}
	text, err := read(c.path(key))
	var loaded T
	if err != nil || json.Unmarshal(text, &loaded) != nil {
		return value, false
	}
	touch(c.path(key))
	return loaded, true
}

func read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(unpacked)
}

// Store keeps a value that JSON can hold. A failure is no reason to stop, so it is left for Err.
func Store[T any](c *Cache, key Key, value T) {
	if c == nil {
		return
	}
	text, err := json.Marshal(value)
	if err == nil {
		err = c.write(c.path(key), text)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.failed = cmp.Or(c.failed, err)
	c.trim()
}

// Keep gives what is stored under a key, or else what find gives, which it stores unless there is an error.
func Keep[T any](c *Cache, key Key, find func() (T, error)) (T, error) {
	if value, found := Load[T](c, key); found {
		return value, nil
	}
	value, err := find()
	if err == nil {
		Store(c, key, value)
	}
	return value, err
}

func (c *Cache) write(path string, text []byte) error {
	draft, err := os.CreateTemp(c.dir, "*"+draftSuffix)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	packed, _ := gzip.NewWriterLevel(draft, gzip.BestSpeed) // the level is valid
	_, err = packed.Write(text)
	if err = errors.Join(err, packed.Close(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// Err is the first failure of Store.
func (c *Cache) Err() error {
	if c == nil {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.failed
}
