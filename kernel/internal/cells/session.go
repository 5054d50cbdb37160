// Package cells turns a notebook's cells into Go packages, one after another.
//
// Every cell is type-checked as if it were in one package with all before it:
// under the same path, with their objects put into its scope. It is then written
// out as a package of its own, in which
//
//   - variables are reached through their slots in the worker;
//   - functions, constants and lower-case methods have exported names, and types
//     an exported alias, so that types and fields keep the names that %v shows;
//   - an earlier cell's lower-case fields are reached through a struct of the
//     same layout.
//
// When a name is declared anew, whatever depends on it is written out again.
package cells

import (
	"context"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
	"sync"
)

// Packages finds the packages that cells import.
type Packages interface {
	Import(ctx context.Context, path string) (*types.Package, error)
	// Named lists the paths of the packages that need no import and have this name.
	Named(name string) []string
	// Known lists the paths of all packages that need no import.
	Known() []string
	// Files lists the source of a package that was imported.
	Files(path string) []string
	// Line is the line on which an imported object was declared.
	Line(token.Pos) int
}

// Error is a list of problems in a cell, each beginning with its place.
type Error struct{ Lines []string }

func (e *Error) Error() string { return strings.Join(e.Lines, "\n") }

// Session is what a notebook has declared so far. It is safe for concurrent use.
type Session struct {
	// working is held while go/types runs, and names while the maps below change.
	working chan struct{}
	names   sync.RWMutex

	fset     *token.FileSet
	packages Packages
	decls    []*declaration
	vars     map[string]*variable
	imports  map[string]string // name to path
	dotted   []string          // paths imported with a dot
	// units says which package of Go each checked one was written out as.
	units map[*types.Package]int
	// structs holds the struct literals that later cells must use by their alias.
	structs            []anonymous
	lastUnit, lastSlot int
}

// NewSession begins a notebook.
func NewSession(packages Packages) *Session {
	return &Session{
		working: make(chan struct{}, 1), fset: token.NewFileSet(), packages: packages,
		vars: map[string]*variable{}, imports: map[string]string{}, units: map[*types.Package]int{},
	}
}

func (s *Session) lock(ctx context.Context) (unlock func(), err error) {
	select {
	case s.working <- struct{}{}:
		return func() { <-s.working }, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// declaration is a function, a method, or a group of constants or types.
type declaration struct {
	source
	doc string
	// names is what it defines, with the place of each in the text. A method
	// has one name, "T.m", and its receiver is T.
	names    map[string]int
	receiver string
	isType   bool
	// imports gives the packages that it was written against.
	imports map[string]string
	// batch is the unit in which it was typed.
	batch int

	// These are known once it has been checked.
	uses    map[string]bool
	objects []types.Object
}

func newDeclaration(src source, f file) *declaration {
	d := &declaration{source: src, names: map[string]int{}}
	add := func(prefix string, name *ast.Ident) {
		if name.Name != "_" {
			d.names[prefix+name.Name] = f.offset(name.Pos()) - f.start
		}
	}
	switch decl := f.Decls[0].(type) {
	case *ast.FuncDecl:
		if decl.Recv == nil || len(decl.Recv.List) == 0 {
			add("", decl.Name)
			break
		}
		for node := range ast.Preorder(decl.Recv.List[0].Type) {
			if name, ok := node.(*ast.Ident); ok && d.receiver == "" {
				d.receiver = name.Name
			}
		}
		add(d.receiver+".", decl.Name)
	case *ast.GenDecl:
		d.isType = decl.Tok == token.TYPE
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				add("", spec.Name)
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					add("", name)
				}
			}
		}
	}
	return d
}

func (d *declaration) defines(name string) bool {
	_, ok := d.names[name]
	return ok
}

func (d *declaration) title() string { return strings.Join(slices.Sorted(maps.Keys(d.names)), ", ") }

// without is the declaration less the names that gone accepts, or nil if none is
// left. The rest of a group stays, with blanks in their places.
func (d *declaration) without(gone func(name string) bool) *declaration {
	rest := *d
	rest.names = maps.Clone(d.names)
	for name, at := range d.names {
		if gone(name) {
			if delete(rest.names, name); d.receiver == "" {
				rest.text = rest.text[:at] + "_" + strings.Repeat(" ", len(name)-1) + rest.text[at+len(name):]
			}
		}
	}
	if len(rest.names) == 0 {
		return nil
	}
	rest.objects = slices.DeleteFunc(slices.Clone(d.objects), func(o types.Object) bool { return !rest.defines(o.Name()) })
	return &rest
}

func (s *Session) declared(name string) *declaration {
	if i := slices.IndexFunc(s.decls, func(d *declaration) bool { return d.defines(name) }); i >= 0 {
		return s.decls[i]
	}
	return nil
}

// variable is a variable of the notebook.
type variable struct {
	object *types.Var
	slot   int
	// resident, if not 0, is the unit that holds it because its type cannot be written.
	resident int
	cell     int
	// lost says why it has no value, if it has none.
	lost string
	// shadows is set if its declaration used a package or a declaration of the same name.
	shadows bool
	// shared is set once a function or a pointer may outlast the name.
	shared *bool
}

// Variables lists the variables with their types.
func (s *Session) Variables() (rows [][2]string) {
	s.names.RLock()
	defer s.names.RUnlock()
	for _, name := range slices.Sorted(maps.Keys(s.vars)) {
		if v := s.vars[name]; v.lost == "" {
			rows = append(rows, [2]string{name, types.TypeString(v.object.Type(), qualify)})
		}
	}
	return rows
}

// Declarations lists the names of the types, constants and functions.
func (s *Session) Declarations() (names []string) {
	s.names.RLock()
	defer s.names.RUnlock()
	for _, d := range s.decls {
		for _, o := range d.objects {
			if o.Name() == clean(o.Name()) {
				names = append(names, o.Name())
			}
		}
	}
	slices.Sort(names)
	return names
}

// LoseVariables notes that the worker has died, and lists what went with it.
func (s *Session) LoseVariables() (names []string) {
	for _, row := range s.Variables() {
		names = append(names, row[0])
	}
	s.working <- struct{}{}
	defer func() { <-s.working }()
	s.names.Lock()
	defer s.names.Unlock()
	for _, name := range names {
		s.vars[name].lost = "was lost when the notebook's process ended"
	}
	return names
}

func ours(pkg *types.Package) bool { return pkg != nil && pkg.Path() == packageName }

func qualify(pkg *types.Package) string {
	if ours(pkg) {
		return ""
	}
	return pkg.Name()
}
