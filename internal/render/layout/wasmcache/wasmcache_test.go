package wasmcache

import (
	"os"
	"path/filepath"
	"testing"
)

func TestMain(m *testing.M) {
	Restore()
	os.Exit(m.Run())
}

// sealedFile is the only file of a new cache.
func sealedFile(t *testing.T) (dir, file string) {
	dir = filepath.Join(t.TempDir(), "a [name] with *")
	file = filepath.Join(dir, "go-graphviz", "wazero-v1.2", "module")
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		t.Fatal(err)
	}
	write(t, file, "code")
	unsealed = dir
	Restore()
	return dir, file
}

func write(t *testing.T, file, text string) {
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func exists(file string) bool {
	_, err := os.Stat(file)
	return err == nil
}

func TestOnlyWhatIsAsItWasSealedStays(t *testing.T) {
	for name, c := range map[string]struct {
		suffix, text string
		stays        bool
	}{
		"untouched":     {"", "code", true},
		"being written": {".123.tmp", "co", true},
		"changed":       {"", "coda", false},
		"cut short":     {"", "co", false},
		"seal lost":     {".seal", "", false},
	} {
		dir, file := sealedFile(t)
		write(t, file+c.suffix, c.text)
		if whole := dropDamaged(dir); whole != c.stays || exists(file) != c.stays || exists(file+c.suffix) != c.stays {
			t.Errorf("%s: the cache is whole: %v; the file stays: %v", name, whole, exists(file))
		}
	}
}

func TestAnEmptyCacheIsYetToBeSealed(t *testing.T) {
	if dropDamaged(t.TempDir()) {
		t.Error("it counts as whole")
	}
}

func TestRestoreGivesTheTemporaryFolderBack(t *testing.T) {
	t.Setenv(tempVariable, "the cache")
	Restore()
	if got, has := os.LookupEnv(tempVariable); got != oldTemp || has != hadTemp {
		t.Errorf("%s is %q, and was %q", tempVariable, got, oldTemp)
	}
}
