package gofile

import (
	"fmt"
	"go/types"
	"strings"

	"github.com/crab/crab/internal/gobuild/toolchain"
)

func mainSource(units []*unit) string {
	var imports, entries string
	for _, u := range units {
		imports += fmt.Sprintf("import %s %q\n", u.folder, u.importPath())
		entries += u.folder + ".Crab_Entry(), "
	}
	return fmt.Sprintf("package main\nimport \"os\"\nimport %q\n%sfunc main() { os.Exit(cli.Main(%s)) }\n", toolchain.Module+"/cli", imports, entries)
}

// entrySource joins the user's package, to reach its lower-case names. Its own
// names have underscores, so that they clash with none there.
func entrySource(u *unit, games []game) string {
	source := fmt.Sprintf("package %s\nimport crab_catalog %q\n", packageName, toolchain.Module+"/catalog")
	source += fmt.Sprintf("func Crab_Entry() crab_catalog.Entry {\nreturn crab_catalog.FromFile(%q, %q,\n", u.Name, u.Source)
	for _, g := range games {
		source += g.entry() + ",\n"
	}
	return source + ")\n}\n"
}

// entry is an expression for the game's catalog.Entry. The game is always a
// pointer, which has the methods of both kinds of receiver.
func (g game) entry() string {
	define, parameter, body := "DefineFields", "", fmt.Sprintf("var crab_game %s\nreturn &crab_game, nil", g.name)
	switch maker := g.maker.(type) {
	case *types.Var:
		value := maker.Name()
		if _, ok := maker.Type().(*types.Pointer); ok {
			value = "*" + value
		}
		body = fmt.Sprintf("crab_game := %s\nreturn &crab_game, nil", value)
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
		body += fmt.Sprintf("if crab_game, crab_ok := interface{}(crab_made).(%s); crab_ok { return &crab_game, nil }\nreturn interface{}(crab_made).(*%[1]s), nil", g.name)
	}
	return fmt.Sprintf("crab_catalog.%s(%q, func(%s) (*%s, error) {\n%s\n})", define, g.name, parameter, g.name, body)
}

// optionsOf declares a struct of options, and passes it on to a constructor with these parameters.
func optionsOf(params *types.Tuple) (parameter, arguments string) {
	if optionsStruct(params) {
		return "crab_options " + spell(params.At(0).Pkg(), params.At(0).Type()), "crab_options"
	}
	var fields string
	for param := range params.Variables() {
		field := strings.ToUpper(param.Name())
		fields += fmt.Sprintf("%s %s; ", field, param.Type())
		arguments += "crab_options." + field + ", "
	}
	return "crab_options struct{" + fields + "}", arguments
}
