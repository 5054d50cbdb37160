package cells

import (
	"context"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/crab/crab/kernel/internal/eval"
	"github.com/crab/crab/kernel/internal/wire"
)

func inName(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// nameAround finds the name that the cursor is in or at the end of.
func nameAround(code string, cursor int) (start, end int) {
	return len(strings.TrimRightFunc(code[:cursor], inName)), len(code) - len(strings.TrimLeftFunc(code[cursor:], inName))
}

// spot is a name in a cell that is still being typed, checked as far as that goes.
type spot struct {
	*checked
	name *ast.Ident
	// selector is set if the name stands after a dot.
	selector *ast.SelectorExpr
}

// locate checks the cell for the sake of the name at start. The caller holds the lock.
func (s *Session) locate(ctx context.Context, code string, start int) (spot, bool) {
	for _, piece := range s.Pieces(eval.Cell{Code: code}) {
		if start >= len(piece.Code) {
			continue
		}
		piece.Code += scan(piece.Code).closers
		p, _ := parsePiece(s.fset, piece) // half-typed code has errors
		pl, _ := s.newPlan(ctx, p)
		for _, d := range p.decls {
			pl.fresh[d] = true
		}
		c, err := pl.settle()
		if err != nil {
			break
		}
		want := sourceAt(piece, start, start)
		found := spot{checked: c}
		for _, f := range append(slices.Collect(maps.Values(c.files)), c.body) {
			for node := range ast.Preorder(f.File) {
				name, _ := node.(*ast.Ident)
				selector, isSelector := node.(*ast.SelectorExpr)
				if isSelector {
					name = selector.Sel
				}
				if name == nil || found.name != nil {
					continue
				}
				if at := s.fset.Position(name.Pos()); at.Filename == "In[0]" && at.Line == want.line && at.Column == want.column {
					found.name, found.selector = name, selector
				}
			}
		}
		return found, found.name != nil
	}
	return spot{}, false
}

// Complete lists what could stand at the cursor.
func (s *Session) Complete(ctx context.Context, code string, cursor int) eval.Completion {
	start, end := nameAround(code, cursor)
	completion := eval.Completion{Start: start, End: cursor}
	unlock, err := s.lock(ctx)
	if err != nil {
		return completion
	}
	defer unlock()
	var names []string
	if line := code[strings.LastIndexByte(code[:cursor], '\n')+1 : cursor]; strings.HasPrefix(line, `import "`) && strings.Count(line, `"`) == 1 {
		completion.Start, names = cursor-len(line)+len(`import "`), s.packages.Known()
	} else if at, ok := s.locate(ctx, code[:cursor]+wire.Mark+code[end:], start); ok { // the mark makes a name of nothing, or of a keyword
		names = at.candidates()
	}
	for _, name := range names {
		if strings.HasPrefix(name, code[completion.Start:cursor]) && !strings.Contains(name, wire.Mark) && name != "_" {
			completion.Matches = append(completion.Matches, name)
		}
	}
	slices.Sort(completion.Matches)
	completion.Matches = slices.Compact(completion.Matches)
	return completion
}

func (at spot) candidates() (names []string) {
	if at.selector != nil {
		return at.members()
	}
	for _, scope := range at.info.Scopes {
		if scope.Contains(at.name.Pos()) {
			names = append(names, scope.Names()...)
		}
	}
	for _, known := range at.packages.Known() {
		names = append(names, path.Base(strings.TrimSuffix(known, "/v2")))
	}
	for keyword := token.BREAK; keyword.IsKeyword(); keyword++ {
		names = append(names, keyword.String())
	}
	return slices.Concat(names, at.pkg.Scope().Names(), types.Universe.Names(), slices.Collect(maps.Keys(at.plan.imports)), []string{"ctx", "Display"})
}

func (at spot) members() (names []string) {
	if base, ok := at.selector.X.(*ast.Ident); ok {
		if pkg, ok := at.info.Uses[base].(*types.PkgName); ok {
			return slices.DeleteFunc(pkg.Imported().Scope().Names(), func(name string) bool { return !token.IsExported(name) })
		}
	}
	t := at.info.TypeOf(at.selector.X)
	if t == nil {
		return nil
	}
	seen := map[types.Type]bool{}
	var collect func(types.Type)
	collect = func(t types.Type) {
		if pointer, ok := t.Underlying().(*types.Pointer); ok {
			t = pointer.Elem()
		}
		if seen[t] {
			return
		}
		seen[t] = true
		for _, receiver := range []types.Type{t, types.NewPointer(t)} {
			for method := range types.NewMethodSet(receiver).Methods() {
				names = append(names, method.Obj().Name())
			}
		}
		if s, ok := t.Underlying().(*types.Struct); ok {
			for field := range s.Fields() {
				if names = append(names, field.Name()); field.Embedded() {
					collect(field.Type())
				}
			}
		}
	}
	collect(t)
	return slices.DeleteFunc(names, func(name string) bool {
		member, _, _ := types.LookupFieldOrMethod(t, true, at.pkg, name)
		return member == nil
	})
}
