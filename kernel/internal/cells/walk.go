package cells

// The stages share these few ways to walk syntax and types. Each visits a node at most once.

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"maps"
	"slices"
)

type nameSet map[string]bool

func (s nameSet) hasAny(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return s[name] })
}

// sortedKeys gives an order to what is emitted or reported from a map.
func sortedKeys[K cmp.Ordered, V any](m map[K]V) []K { return slices.Sorted(maps.Keys(m)) }

// nodes yields the nodes of type N in a tree, in the order of the text.
func nodes[N ast.Node](root ast.Node) iter.Seq[N] {
	return func(yield func(N) bool) {
		for node := range ast.Preorder(root) {
			if n, ok := node.(N); ok && !yield(n) {
				return
			}
		}
	}
}

// declaredBy lists the names, other than _, that a declaration or a statement itself declares.
func declaredBy(node ast.Node) (names []*ast.Ident) {
	switch n := node.(type) {
	case *ast.AssignStmt:
		for _, left := range n.Lhs {
			if name, ok := left.(*ast.Ident); ok && n.Tok == token.DEFINE {
				names = append(names, name)
			}
		}
	case *ast.DeclStmt:
		return declaredBy(n.Decl)
	case *ast.GenDecl:
		for _, spec := range n.Specs {
			names = append(names, declaredBy(spec)...)
		}
	case *ast.ValueSpec:
		names = append(names, n.Names...)
	case *ast.TypeSpec:
		names = append(names, n.Name)
	case *ast.FuncDecl:
		names = append(names, n.Name)
	}
	return slices.DeleteFunc(names, func(name *ast.Ident) bool { return name.Name == "_" })
}

// is reports whether a node, an object or a type is a T.
func is[T any](value any) bool {
	_, ok := value.(T)
	return ok
}

// isVarDecl reports a var declaration: the other kinds are not among a cell's statements.
func isVarDecl(statement ast.Stmt) bool { return is[*ast.DeclStmt](statement) }

// inNotebook accepts the package of any cell.
func inNotebook(pkg *types.Package) bool { return pkg != nil && pkg.Path() == packageName }

// isLocal accepts an object of some package that is not in that package's scope.
func isLocal(object types.Object) bool { return object.Parent() != object.Pkg().Scope() }

// deref is what a pointer type points to. Any other type stays as it is.
func deref(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// components lists the types that a type is written with. It does not look behind a name.
func components(t types.Type) (list []types.Type) {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return slices.Collect(t.TypeArgs().Types())
	case *types.Map:
		return []types.Type{t.Key(), t.Elem()}
	case interface{ Elem() types.Type }:
		return []types.Type{t.Elem()}
	case *types.Struct:
		return typesOf(t.Fields())
	case *types.Signature:
		return append(typesOf(t.Params().Variables()), typesOf(t.Results().Variables())...)
	case *types.Interface:
		return typesOf(t.Methods())
	}
	return nil
}

func typesOf[O types.Object](objects iter.Seq[O]) (list []types.Type) {
	for object := range objects {
		list = append(list, object.Type())
	}
	return list
}

// notebookTypes lists the notebook's named types that a type is written with.
func notebookTypes(t types.Type) (list []*types.TypeName) {
	if named, ok := types.Unalias(t).(*types.Named); ok && inNotebook(named.Obj().Pkg()) {
		list = append(list, named.Obj())
	}
	for _, component := range components(t) {
		list = append(list, notebookTypes(component)...)
	}
	return list
}

func notebookTypeNames(t types.Type) (names []string) {
	for _, object := range notebookTypes(t) {
		names = append(names, object.Name())
	}
	return names
}
