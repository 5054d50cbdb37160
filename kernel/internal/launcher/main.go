// The launcher is the program of the process that runs cells. It loads the
// worker, whose file is its first argument, and hands over to it.
//
// Go compiles a package once for programs and again for plugins. Cells need the
// whole library as a plugin's, so a worker that is a plugin too shortens the first
// build. Whatever this program imports is still compiled twice.
package main

import (
	"os"
	"plugin"

	// Graphviz runs on wazero, whose machine code calls runtime.memmove and counts
	// on it to keep R15. A plugin's own copy does not, so wazero must find ours.
	_ "github.com/tetratelabs/wazero"
)

func main() {
	worker, err := plugin.Open(os.Args[1])
	if err != nil {
		panic(err)
	}
	serve, err := worker.Lookup("Serve")
	if err != nil {
		panic(err)
	}
	serve.(func(args []string))(os.Args[2:])
}
