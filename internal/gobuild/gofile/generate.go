package gofile

import (
	"fmt"
	"go/types"
	"strings"

	"github.com/crab/crab/internal/gobuild/toolchain"
)

const mainFormat = `package main
import "os"
import command %q
%sfunc main() { os.Exit(command.Main(%s)) }
`

func mainSource(command string, units []*unit) string {
	var imports, entries string
	for _, u := range units {
		imports += fmt.Sprintf("import %s %q\n", u.folder, u.importPath())
		entries += u.folder + ".Crab_Entry(), "
	}
	return fmt.Sprintf(mainFormat, command, imports, entries)
}

const entryFormat = `package ` + packageName + `
import crab_catalog "` + toolchain.Module + `/catalog"
func Crab_Entry() crab_catalog.Entry {
return crab_catalog.FromFile(%q, %q,
%s)
}
`

// entrySource joins the user's package, to reach its lower-case names. Its own
// names have underscores, so that they clash with none there.
func entrySource(name, source string, games []game) string {
	entries := ""
	for _, g := range games {
		entries += g.entry() + ",\n"
	}
	return fmt.Sprintf(entryFormat, name, source, entries)
}

// asPointer returns what a constructor made, whether that is the game, a pointer to it or an interface.
const asPointer = `if crab_game, crab_ok := interface{}(crab_made).(%s); crab_ok { return &crab_game, nil }
return interface{}(crab_made).(*%[1]s), nil`

// entry is an expression for the game's catalog.Entry. The game is always a
// pointer, which has the methods of both kinds of receiver.
func (g game) entry() string {
	define, parameter := "DefineFields", ""
	body := "var crab_game " + g.name + "\nreturn &crab_game, nil"
	switch maker := g.maker.(type) {
	case *types.Var:
		value := maker.Name()
		if _, ok := maker.Type().(*types.Pointer); ok {
			value = "*" + value
		}
		body = "crab_game := " + value + "\nreturn &crab_game, nil"
	case *types.Func:
		var arguments string
		if params := maker.Signature().Params(); params.Len() > 0 {
			define = "Define"
			parameter, arguments = optionsOf(params)
		}
		body = fmt.Sprintf("crab_made := %s(%s)\n", maker.Name(), arguments)
		if maker.Signature().Results().Len() == 2 {
			body = strings.Replace(body, " :=", ", crab_err :=", 1) + "if crab_err != nil { return nil, crab_err }\n"
		}
		body += fmt.Sprintf(asPointer, g.name)
	}
	return fmt.Sprintf("crab_catalog.%s(%q, func(%s) (*%s, error) {\n%s\n})", define, g.name, parameter, g.name, body)
}

// optionsOf declares a struct of options, and passes it on to a constructor with these parameters.
func optionsOf(params *types.Tuple) (parameter, arguments string) {
	if isOptionsStruct(params) {
		options := params.At(0)
		return "crab_options " + types.TypeString(options.Type(), qualifier(options.Pkg())), "crab_options"
	}
	var fields string
	for param := range params.Variables() {
		field := strings.ToUpper(param.Name())
		fields += fmt.Sprintf("%s %s; ", field, param.Type())
		arguments += "crab_options." + field + ", "
	}
	return "crab_options struct{" + fields + "}", arguments
}
