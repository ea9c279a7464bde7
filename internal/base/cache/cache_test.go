package cache

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func open(t *testing.T, dir string, lab Key) *Cache {
	t.Helper()
	c, err := At(dir, lab)
	require.NoError(t, err)
	return c
}

func TestAnEntryIsFoundOnlyByTheSameLabAndInputs(t *testing.T) {
	dir := t.TempDir()
	Store(open(t, dir, "lab"), KeyOf("a", "bc"), 7)
	if got, found := Load[int](open(t, dir, "lab"), KeyOf("a", "bc")); !found || got != 7 {
		t.Errorf("got %d, %t", got, found)
	}
	_, byOtherLab := Load[int](open(t, dir, "other"), KeyOf("a", "bc"))
	_, byOtherInputs := Load[int](open(t, dir, "lab"), KeyOf("ab", "c"))
	_, withNoCache := Load[int](nil, KeyOf("a", "bc"))
	if byOtherLab || byOtherInputs || withNoCache {
		t.Errorf("found by another lab %t, under other inputs %t, with no cache %t", byOtherLab, byOtherInputs, withNoCache)
	}
}

func TestADamagedEntryIsNeverAnotherValue(t *testing.T) {
	const value = "12345678"
	c := open(t, t.TempDir(), "lab")
	Store(c, "key", value)
	whole, err := os.ReadFile(c.path("key"))
	require.NoError(t, err)
	for i := range whole {
		flipped := []byte(string(whole))
		flipped[i] ^= 1
		for _, damaged := range [][]byte{whole[:i], flipped} {
			require.NoError(t, os.WriteFile(c.path("key"), damaged, 0o600))
			if got, found := Load[string](c, "key"); found && got != value {
				t.Fatalf("damage at byte %d gives %q", i, got)
			}
		}
	}
}

func TestRunsMayShareAFolder(t *testing.T) {
	dir, value := t.TempDir(), strings.Repeat("long ", 10000)
	var runs sync.WaitGroup
	for range 4 {
		c := open(t, dir, "lab")
		runs.Go(func() {
			for range 20 {
				Store(c, "key", value)
				got, _ := Load[string](c, "key")
				assert.Equal(t, value, got)
				assert.NoError(t, c.Err())
			}
		})
	}
	runs.Wait()
}

func TestOnlyWhatWasUsedLongestAgoIsRemoved(t *testing.T) {
	dir := t.TempDir()
	c := open(t, dir, "lab")
	c.limit = 2 * blockBytes
	Store(c, "used", 1)
	Store(c, "unused", 2)
	mine, abandoned := filepath.Join(dir, "notes.txt"), filepath.Join(dir, "1"+draftSuffix)
	for age, path := range []string{c.path("unused"), c.path("used"), mine, abandoned} {
		file, err := os.OpenFile(path, os.O_CREATE, 0o600)
		require.NoError(t, err, "cannot age")
		require.NoError(t, file.Close(), "cannot age")
		require.NoError(t, os.Chtimes(path, time.Time{}, time.Now().Add(-time.Duration(2+age)*abandonedAfter)), "cannot age")
	}
	Load[int](c, "used")
	Store(c, "new", 3)
	for path, want := range map[string]bool{c.path("used"): true, c.path("new"): true, mine: true, c.path("unused"): false, abandoned: false} {
		if _, err := os.Stat(path); (err == nil) != want {
			t.Errorf("%s: got %v, want it kept: %t", path, err, want)
		}
	}
}

func TestAFailureToStoreIsKeptForLater(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "gone")
	c := open(t, dir, "lab")
	require.NoError(t, os.Remove(dir))
	if Store(c, "key", 1); c.Err() == nil {
		t.Error("there is no error")
	}
}
