package crab_test

import (
	"fmt"
	"io/fs"

	"github.com/crab/crab"
)

func ExampleSource() {
	files, _ := fs.Glob(crab.Source, "games/tictactoe/*e.go")
	fmt.Println(files)
	// Output: [games/tictactoe/tictactoe.go]
}
