package cells

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/crab/crab/internal/gobuild/toolchain"
	"github.com/crab/crab/kernel/internal/wire"
)

const (
	runtimePath = toolchain.Module + "/kernel/internal/rt"
	contextPath = runtimePath + "/cellctx"
)

func (w *writer) rt(name string) string { return w.use(runtimePath, "rt") + "." + name }

// at makes the compiler and the runtime see what follows as being at pos.
func (w *writer) at(pos token.Pos) string {
	p := w.fset.Position(pos)
	return lineDirective(p.Filename, p.Line, p.Column)
}

func (w *writer) raw(from, to token.Pos) string {
	return w.file.whole[w.file.offset(from):w.file.offset(to)]
}

// text is a node as the unit must have it.
func (w *writer) text(node ast.Node) string {
	if text, special := w.special(node); special {
		return text
	}
	return w.assemble(node, w.text)
}

// assemble is the node's own text, with each child as rewrite has it.
func (w *writer) assemble(node ast.Node, rewrite func(ast.Node) string) string {
	var b strings.Builder
	at := node.Pos()
	for _, child := range children(node) {
		b.WriteString(w.raw(at, child.Pos()))
		text := rewrite(child)
		if b.WriteString(text); text != w.raw(child.Pos(), child.End()) {
			b.WriteString(w.at(child.End()))
		}
		at = child.End()
	}
	return b.String() + w.raw(at, node.End())
}

func children(node ast.Node) (list []ast.Node) {
	ast.Inspect(node, func(child ast.Node) bool {
		if child == node {
			return true
		}
		// A declared function's type begins at "func", before its receiver and name.
		if fn, ok := node.(*ast.FuncDecl); ok && child == fn.Type {
			return true
		}
		if child != nil {
			list = append(list, child)
		}
		return false
	})
	return list
}

func (w *writer) special(node ast.Node) (text string, ok bool) {
	switch n := node.(type) {
	case *ast.Ident:
		return w.identifier(n), true
	case *ast.SelectorExpr:
		return w.selector(n)
	case *ast.StructType:
		if a, ok := w.borrowed[w.info.TypeOf(n)]; ok {
			return w.inUnit(a.unit, a.alias), true
		}
	case *ast.CompositeLit:
		return w.literal(n)
	case *ast.UnaryExpr:
		if n.Op != token.AND {
			break
		}
		if name, ok := ast.Unparen(n.X).(*ast.Ident); ok && w.vars[w.info.Uses[name]] != nil {
			*w.vars[w.info.Uses[name]].shared = true
		}
		if literal, ok := ast.Unparen(n.X).(*ast.CompositeLit); ok {
			if text, ok := w.literal(literal); ok {
				return w.rt("Pointer") + "(" + text + ")", true
			}
		}
	case *ast.CallExpr:
		return w.conversion(n)
	case ast.Stmt, *ast.FuncLit, *ast.FuncDecl:
		return w.interruptible(n)
	}
	return "", false
}

func (w *writer) identifier(name *ast.Ident) string {
	object, isUse := w.info.Uses[name]
	if !isUse {
		object = w.info.Defs[name]
	}
	if object == nil || object.Pkg() == nil || name.Name == "_" || w.local[name] {
		return name.Name
	}
	if v := w.vars[object]; v != nil {
		*v.shared = *v.shared || w.inFunction
		return w.variable(v)
	}
	topLevel := object.Parent() == object.Pkg().Scope()
	switch fn, isFunc := object.(*types.Func); {
	case object == w.ctxVar:
		return "(*" + w.use(contextPath, "ctx") + ".Current.Load())"
	case object == w.displayFunc:
		return w.use(displayPath, "display") + ".Display"
	case isFunc && fn.Signature().Recv() != nil:
		return methodName(fn)
	case !topLevel:
		return name.Name
	case !ours(object.Pkg()): // imported with a dot
		return w.use(object.Pkg().Path(), object.Pkg().Name()) + "." + name.Name
	case isFunc:
		return w.exported(funcPrefix, object)
	case object.Pkg() == w.pkg:
		return name.Name
	}
	if typeName, ok := object.(*types.TypeName); ok { // by its own name, which an embedded field takes
		w.earlierTypes[name.Name] = typeName
		return name.Name
	}
	return w.exported(constPrefix, object)
}

// foreign reports whether a field is one that the compiler will not let this unit name.
func (w *writer) foreign(t *types.Struct, field *types.Var) bool {
	_, borrowed := w.borrowed[t]
	return !field.Exported() && ours(field.Pkg()) && (field.Pkg() != w.pkg || borrowed)
}

func (w *writer) hasForeign(t types.Type) (*types.Struct, bool) {
	s, ok := t.Underlying().(*types.Struct)
	return s, ok && slices.ContainsFunc(slices.Collect(s.Fields()), func(f *types.Var) bool { return w.foreign(s, f) })
}

func (w *writer) selector(n *ast.SelectorExpr) (string, bool) {
	if base, ok := n.X.(*ast.Ident); ok {
		if pkg, ok := w.info.Uses[base].(*types.PkgName); ok {
			return w.use(pkg.Imported().Path(), pkg.Imported().Name()) + "." + n.Sel.Name, true
		}
	}
	selection := w.info.Selections[n]
	if selection == nil || selection.Kind() != types.FieldVal || selection.Obj().Exported() {
		return "", false
	}
	text, t, addressable := w.text(n.X), selection.Recv(), w.info.Types[n.X].Addressable()
	for _, index := range selection.Index() { // through any embedded fields
		pointer, isPointer := t.Underlying().(*types.Pointer)
		if isPointer {
			t, addressable = pointer.Elem(), true
		}
		s := t.Underlying().(*types.Struct)
		switch field := s.Field(index); {
		case !w.foreign(s, field):
		case !addressable:
			text = w.rt("Cast") + "[" + w.structure(s, false) + "](" + text + ")"
		default:
			text = "(*" + w.structure(s, false) + ")(" + w.use("unsafe", "unsafe") + ".Pointer(" + map[bool]string{false: "&"}[isPointer] + text + "))"
		}
		text, t = text+"."+s.Field(index).Name(), s.Field(index).Type()
	}
	return text, true
}

func (w *writer) literal(n *ast.CompositeLit) (string, bool) {
	t := w.info.TypeOf(n)
	pointer, elided := t.Underlying().(*types.Pointer) // as in []*T{{…}}
	if elided {
		t = pointer.Elem()
	}
	s, foreign := w.hasForeign(t)
	if !foreign || len(n.Elts) == 0 {
		return "", false
	}
	elements := w.assemble(&ast.CompositeLit{Lbrace: n.Lbrace, Elts: n.Elts, Rbrace: n.Rbrace}, w.text)
	text := w.rt("Cast") + "[" + w.spell(t) + "](" + w.structure(s, false) + w.at(n.Lbrace) + elements + ")"
	if elided {
		text = w.rt("Pointer") + "(" + text + ")"
	}
	return text, true
}

// conversion converts between structs whose fields are of different cells.
func (w *writer) conversion(n *ast.CallExpr) (string, bool) {
	if !w.info.Types[n.Fun].IsType() || len(n.Args) != 1 {
		return "", false
	}
	structOf := func(t types.Type) (*types.Struct, bool) {
		if pointer, ok := t.Underlying().(*types.Pointer); ok {
			t = pointer.Elem()
		}
		return w.hasForeign(t)
	}
	to, foreignTo := structOf(w.info.TypeOf(n.Fun))
	from, foreignFrom := structOf(w.info.TypeOf(n.Args[0]))
	if to == nil || from == nil || !foreignTo && !foreignFrom {
		return "", false
	}
	return w.rt("Cast") + "[" + w.text(n.Fun) + "](" + w.text(n.Args[0]) + ")", true
}

// shareStructs finds the struct literals that an earlier cell has written too,
// and exports those that none has.
func (w *writer) shareStructs() {
	named := map[ast.Expr]bool{}
	var literals []*ast.StructType
	for node := range ast.Preorder(w.file.File) {
		if spec, ok := node.(*ast.TypeSpec); ok && !spec.Assign.IsValid() {
			named[spec.Type] = true
		}
		if literal, ok := node.(*ast.StructType); ok && !named[literal] {
			literals = append(literals, literal)
		}
	}
	for _, literal := range slices.Backward(literals) { // the inner before the outer
		t, ok := w.info.TypeOf(literal).(*types.Struct)
		if !ok || !slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return !f.Exported() || f.Embedded() }) {
			continue
		}
		if a, known := w.anonymousOf(t); known && a.unit != w.unit {
			w.borrowed[t] = a
		} else if !known && w.standsAlone(literal) {
			a := anonymous{t, w.unit, typePrefix + strconv.Itoa(len(w.structs)) + wire.Mark + "struct"}
			w.structs = append(w.structs, a)
			w.out.WriteString("type " + a.alias + " = " + w.text(literal) + "\n")
		}
	}
}

// standsAlone reports that a type uses nothing that is local to a function.
func (w *writer) standsAlone(node ast.Node) bool {
	for n := range ast.Preorder(node) {
		if name, ok := n.(*ast.Ident); ok {
			o := w.info.Uses[name]
			if _, isPackage := o.(*types.PkgName); o != nil && !isPackage && ours(o.Pkg()) && o.Parent() != o.Pkg().Scope() {
				return false
			}
		}
	}
	return true
}
