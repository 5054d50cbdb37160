package cells

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/crab/crab/kernel/internal/wire"
)

// writer writes a checked cell out as a package.
type writer struct {
	*checked
	out strings.Builder
	// structs is the session's, with this unit's.
	structs []anonymous
	// file is the one being written, and inFunction is set inside its functions.
	file       file
	inFunction bool

	importNames  map[string]string
	earlierTypes map[string]*types.TypeName
	// borrowed holds the struct literals that are written as an earlier cell's alias.
	borrowed map[types.Type]anonymous
	slots    map[string]*variable
	owners   map[int]bool
	// local marks the names that a statement of the cell declares. They stay as
	// they are, and the value is then copied to its slot.
	local map[*ast.Ident]bool
}

func (c *checked) newWriter() *writer {
	w := &writer{
		checked: c, structs: slices.Clone(c.Session.structs), importNames: map[string]string{}, earlierTypes: map[string]*types.TypeName{},
		borrowed: map[types.Type]anonymous{}, slots: map[string]*variable{}, owners: map[int]bool{}, local: map[*ast.Ident]bool{},
	}
	for _, d := range c.written {
		w.file = c.files[d]
		w.shareStructs()
	}
	w.file = c.body
	w.shareStructs()
	return w
}

// variable is the expression for a variable of the notebook.
func (w *writer) variable(v *variable) string {
	name := varPrefix + strconv.Itoa(v.slot) + wire.Mark + v.object.Name()
	if v.resident != 0 {
		return w.inUnit(v.resident, name)
	}
	w.slots[name] = v
	return "(*" + name + ")"
}

// write returns the unit's source.
func (w *writer) write(resident bool) string {
	for _, d := range w.written {
		w.file = w.files[d]
		w.out.WriteString(w.at(w.file.Decls[0].Pos()) + w.text(w.file.Decls[0]) + "\n")
		for _, name := range slices.Sorted(maps.Keys(d.names)) {
			switch object := w.pkg.Scope().Lookup(name).(type) {
			case *types.TypeName:
				w.out.WriteString(w.alias(typePrefix+name, name, object))
			case *types.Const:
				fmt.Fprintf(&w.out, "const %s%s = %[2]s\n", constPrefix, name)
			}
		}
	}
	w.file = w.body
	statements := runName + ".Done(1)"
	if resident {
		w.residentDeclaration()
	} else {
		statements = w.runStatements()
	}
	fmt.Fprintf(&w.out, "var %s *%s\nfunc Run(%[3]s *%[2]s) { %[1]s = %[3]s; {\n%[4]s\n}}\n", runName, w.rt("Run"), runName+"0", statements)
	for _, name := range slices.Sorted(maps.Keys(w.slots)) {
		fmt.Fprintf(&w.out, "var %s = %s[%s](%d)\n", name, w.rt("Slot"), w.spell(w.slots[name].object.Type()), w.slots[name].slot)
	}
	for _, name := range slices.Sorted(maps.Keys(w.earlierTypes)) {
		w.out.WriteString(w.alias(name, w.typeName(w.earlierTypes[name]), w.earlierTypes[name]))
	}
	for _, count := range slices.Sorted(maps.Keys(w.owners)) {
		w.out.WriteString(ownerFunc(count))
	}
	return w.header() + w.out.String()
}

func (w *writer) header() string {
	for _, spec := range w.parsed.imports {
		if spec.name == "_" && w.importNames[spec.path] == "" {
			w.importNames[spec.path] = "_"
		}
	}
	header, body := "package "+packageName+"\n", w.out.String()
	for _, path := range slices.Sorted(maps.Keys(w.importNames)) {
		name := w.importNames[path]
		if !strings.Contains(body, name+".") { // its one use was rewritten away
			name = "_"
		}
		header += fmt.Sprintf("import %s %q\n", name, path)
	}
	return header
}

func (w *writer) runStatements() string {
	var b strings.Builder
	call := func(names ...string) {
		for _, name := range names {
			b.WriteString(w.exported(funcPrefix, w.pkg.Scope().Lookup(name)) + "()\n")
		}
	}
	inits, blocks := w.inits, 0
	for i, s := range w.statements {
		if _, isVar := s.Stmt.(*ast.DeclStmt); !isVar {
			call(inits...)
			inits = nil
		}
		if s.nested {
			b.WriteString("{")
			blocks++
		}
		for _, name := range declaredBy(s.Stmt) {
			w.local[name] = true
		}
		b.WriteString(w.at(s.Pos()) + w.statement(s.Stmt, i == len(w.statements)-1 && !w.Continues) + "\n")
		if len(s.variables) > 0 {
			b.WriteString(runName + ".Check()")
		}
		for _, v := range s.variables {
			b.WriteString("; " + w.variable(v) + " = " + v.object.Name())
		}
		fmt.Fprintf(&b, "; %s.Done(%d)\n", runName, i+1)
	}
	if call(inits...); w.main {
		call("main")
	}
	return b.String() + strings.Repeat("}", blocks)
}

func (w *writer) statement(s ast.Stmt, last bool) string {
	expr, ok := s.(*ast.ExprStmt)
	if !ok {
		return w.text(s)
	}
	value, text := w.info.Types[expr.X], w.at(s.Pos())+w.text(expr.X)
	call, isCall := ast.Unparen(expr.X).(*ast.CallExpr)
	switch {
	case value.IsVoid(), isCall && w.isCall(call) && (!last || w.prints(call)):
		return text
	case value.IsNil():
		return ""
	case !last:
		return "_ = " + text
	case value.HasOk():
		return fmt.Sprintf("{ %[1]svalue, %[1]sok := %s; %s.Result(%[1]svalue, %[1]sok) }", wire.Mark, text, runName)
	}
	return runName + ".Result(" + text + ")"
}

// prints reports a call of fmt.Println or its like, whose count of bytes nobody wants to see.
func (w *writer) prints(call *ast.CallExpr) bool {
	fn := w.callee(call)
	return fn != nil && fn.Pkg() != nil && fn.Pkg().Path() == "fmt" && (strings.HasPrefix(fn.Name(), "Print") || strings.HasPrefix(fn.Name(), "Fprint"))
}

// residentDeclaration writes the cell's one statement as a declaration of the
// package, which is the only way to keep a value whose type cannot be written.
func (w *writer) residentDeclaration() {
	s := w.statements[0]
	for _, v := range s.variables {
		v.resident = w.unit
	}
	w.inFunction = true // it runs as the package loads, before there is a run to check
	assignment, ok := s.Stmt.(*ast.AssignStmt)
	if !ok {
		w.out.WriteString(w.at(s.Pos()) + w.text(s.Stmt) + "\n")
		return
	}
	w.out.WriteString("var " + w.at(s.Pos()) + strings.Replace(w.text(assignment), ":=", "=", 1) + "\n")
}
