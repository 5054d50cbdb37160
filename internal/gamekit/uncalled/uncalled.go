// Package uncalled finds, in Go source, the lower-case methods of a game that
// nothing calls. Reflection cannot see them, and one may be an optional method
// whose capital was forgotten.
//
// It goes by names alone, with no type checking: a method counts as called if any selector has its name.
package uncalled

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
)

// Methods lists those of the named type, and of the types that it embeds, in the files of one package.
// After them come the functions that nothing calls, each as "func name".
func Methods(typeName string, sources ...string) []string {
	declared, embeds := map[string][]string{}, map[string][]string{} // by the name of a type
	used := map[string]bool{}
	var functions []string
	mentions := map[string]int{}
	note := func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			used[node.Sel.Name] = true
		case *ast.Ident:
			mentions[node.Name]++
		case *ast.FuncDecl:
			if node.Recv.NumFields() == 0 {
				functions = append(functions, node.Name.Name)
			} else if !node.Name.IsExported() {
				owner := baseName(node.Recv.List[0].Type)
				declared[owner] = append(declared[owner], node.Name.Name)
			}
		case *ast.TypeSpec:
			embeds[node.Name.Name] = embedded(node)
		}
		return true
	}
	for _, source := range sources {
		file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
		if err == nil {
			ast.Inspect(file, note)
		}
	}
	var methods []string
	for waiting := []string{typeName}; len(waiting) > 0; waiting = waiting[1:] {
		methods = append(methods, declared[waiting[0]]...)
		waiting = append(waiting, embeds[waiting[0]]...)
		delete(declared, waiting[0]) // a type may embed itself
		delete(embeds, waiting[0])
	}
	methods = slices.DeleteFunc(methods, func(name string) bool { return used[name] })
	for _, name := range functions {
		if mentions[name] == 1 { // its declaration
			methods = append(methods, "func "+name)
		}
	}
	return methods
}

// embedded lists the types whose methods a declared type has too.
func embedded(spec *ast.TypeSpec) (names []string) {
	if spec.Assign.IsValid() {
		return []string{baseName(spec.Type)}
	}
	if fields, ok := spec.Type.(*ast.StructType); ok {
		for _, field := range fields.Fields.List {
			if field.Names == nil {
				names = append(names, baseName(field.Type))
			}
		}
	}
	return names
}

// baseName is T for *T and for T[int].
func baseName(typ ast.Expr) string {
	switch typ := typ.(type) {
	case *ast.Ident:
		return typ.Name
	case *ast.StarExpr:
		return baseName(typ.X)
	case *ast.IndexExpr:
		return baseName(typ.X)
	case *ast.IndexListExpr:
		return baseName(typ.X)
	}
	return ""
}

// MethodsOf is Methods for a type whose source is still where it was compiled, as in a test.
func MethodsOf(game reflect.Type) []string {
	if game.Kind() == reflect.Pointer {
		game = game.Elem()
	}
	home := fileOf(game)
	if home == "" {
		return nil
	}
	dir := filepath.Dir(home)
	files, _ := os.ReadDir(dir) // with no source there is nothing to find
	var sources []string
	for _, file := range files {
		// A test may call a method that the game itself does not.
		otherTest := strings.HasSuffix(file.Name(), "_test.go") && !strings.HasSuffix(home, "_test.go")
		if filepath.Ext(file.Name()) == ".go" && !otherTest {
			source, _ := os.ReadFile(filepath.Join(dir, file.Name()))
			sources = append(sources, string(source))
		}
	}
	name, _, _ := strings.Cut(game.Name(), "[")
	return Methods(name, sources...)
}

// fileOf finds a file that declares a method of the type, and not just the compiler's wrapper of one.
func fileOf(game reflect.Type) string {
	for _, receiver := range []reflect.Type{game, reflect.PointerTo(game)} {
		for method := range receiver.Methods() {
			code := method.Func.Pointer()
			if file, _ := runtime.FuncForPC(code).FileLine(code); filepath.Ext(file) == ".go" {
				return file
			}
		}
	}
	return ""
}
