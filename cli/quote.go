package cli

import (
	"regexp"
	"strings"
)

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// shellWord quotes an argument as a shell needs it.
func shellWord(arg string) string {
	if plainWord.MatchString(arg) {
		return arg
	}
	return "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
}

// shellPath is shellWord for a path, which must not pass for a flag.
func shellPath(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	return shellWord(path)
}

// commandLine writes the command as a shell would read it. It leaves out the
// output file, so that a report does not depend on where it was written.
func commandLine(args []string) string {
	line := "crab"
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "-o" || arg == "--output":
			i++
		case !strings.HasPrefix(arg, "-o") && !strings.HasPrefix(arg, "--output="):
			line += " " + shellWord(arg)
		}
	}
	return line
}
