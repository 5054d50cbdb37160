// Package wasmcache keeps go-graphviz from panicking before main.
//
// While it initialises, go-graphviz loads its compiled code from a folder under
// os.TempDir, and panics if a file there is damaged or is another user's. This
// package initialises first, because Go initialises a package as soon as its
// imports are ready and this one's are a subset of what go-graphviz waits for.
// It points the temporary folder at one of the user's own, and removes from it
// every file that is not as Restore last saw it.
package wasmcache

import (
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
)

var (
	tempVariable = "TMPDIR"
	oldTemp      string
	hadTemp      bool
	// unsealed holds the folder, if the cache was not whole at the start.
	unsealed string
)

func init() {
	if runtime.GOOS == "windows" {
		tempVariable = "TMP"
	}
	oldTemp, hadTemp = os.LookupEnv(tempVariable)
	dir, ok := privateFolder()
	if !ok {
		dir = os.DevNull // no folder can be made in it, so nothing is cached
	} else if !dropDamaged(dir) {
		unsealed = dir
	}
	_ = os.Setenv(tempVariable, dir)
}

// privateFolder is one that this user can write, in all its parts.
func privateFolder() (string, bool) {
	base, err := os.UserCacheDir()
	if err != nil {
		return "", false
	}
	// The user's number keeps a run under sudo from leaving files that the user cannot read.
	dir := filepath.Join(base, "crab", "graphviz-"+strconv.Itoa(os.Getuid()))
	if os.MkdirAll(filepath.Dir(dir), 0o755) != nil || os.MkdirAll(dir, 0o700) != nil {
		return "", false
	}
	return dir, true
}

func cachedFiles(dir string) (files []string) {
	names, _ := fs.Glob(os.DirFS(dir), "go-graphviz/*/*") // in a folder for each version
	for _, name := range names {
		if filepath.Ext(name) == "" { // not a seal, nor a file being written
			files = append(files, filepath.Join(dir, name))
		}
	}
	return files
}

func checksum(name string) string {
	file, err := os.Open(name)
	if err != nil {
		return "unreadable"
	}
	defer file.Close()
	digest := crc32.NewIEEE()
	size, _ := io.Copy(digest, file) // a failed read gives another checksum
	return strconv.FormatInt(size, 10) + " " + strconv.FormatUint(uint64(digest.Sum32()), 16)
}

// dropDamaged reports whether the cache was whole.
func dropDamaged(dir string) bool {
	files := cachedFiles(dir)
	whole := len(files) > 0
	for _, file := range files {
		if seal, _ := os.ReadFile(file + ".seal"); string(seal) != checksum(file) {
			_ = os.Remove(file)
			_ = os.Remove(file + ".seal")
			whole = false
		}
	}
	return whole
}

// Restore gives the temporary folder back, and seals what was cached. Call it
// from the init of the package that imports go-graphviz.
func Restore() {
	if hadTemp {
		_ = os.Setenv(tempVariable, oldTemp)
	} else {
		_ = os.Unsetenv(tempVariable)
	}
	if unsealed != "" {
		for _, file := range cachedFiles(unsealed) {
			_ = os.WriteFile(file+".seal", []byte(checksum(file)), 0o600)
		}
	}
}
