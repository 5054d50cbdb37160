// Crab solves two-player games and explains the answer. Run "crab help".
package main

import (
	"os"

	"github.com/crab/crab/cli"
)

func main() { os.Exit(cli.Main()) }
