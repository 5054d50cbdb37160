package cells

// Completion lists every name that could stand at the cursor, and keeps those that begin with what has been typed.
// After a dot these are the members that the cell may use; elsewhere, the names of all scopes around the cursor.
// See cursor.go for the cost.

import (
	"context"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/crab/crab/kernel/internal/eval"
)

// Complete lists what could stand at the cursor.
func (s *Session) Complete(ctx context.Context, code string, cursor int) eval.Completion {
	start, end := nameAround(code, cursor)
	if s.lock(ctx) != nil {
		return eval.Completion{Start: start, End: cursor}
	}
	defer s.unlock()
	var names, matches []string
	line := code[strings.LastIndexByte(code[:cursor], '\n')+1 : cursor]
	withName := code[:cursor] + mark + code[end:] // the mark makes a name of nothing, or of a keyword
	if path, ok := strings.CutPrefix(line, `import "`); ok && !strings.Contains(path, `"`) {
		start = cursor - len(path)
		names = s.packages.Known()
	} else if at := s.locate(ctx, withName, start); at != nil {
		names = at.candidates()
	}
	for _, name := range names {
		if strings.HasPrefix(name, code[start:cursor]) && !isGenerated(name) && name != "_" {
			matches = append(matches, name)
		}
	}
	slices.Sort(matches)
	return eval.Completion{Matches: slices.Compact(matches), Start: start, End: cursor}
}

func (at *occurrence) candidates() []string {
	if at.selector != nil {
		return at.members()
	}
	predeclared := append(types.Universe.Names(), "ctx", "Display")
	names := slices.Concat(predeclared, at.scope.Names(), sortedKeys(at.nextImports))
	for _, scope := range at.info.Scopes {
		if scope.Contains(at.name.Pos()) {
			names = append(names, scope.Names()...)
		}
	}
	for _, path := range at.packages.Known() {
		names = append(names, defaultName(path))
	}
	for keyword := token.BREAK; keyword.IsKeyword(); keyword++ {
		names = append(names, keyword.String())
	}
	return names
}

// members lists what may follow the dot.
func (at *occurrence) members() []string {
	if pkg := at.importedAs(at.selector.X); pkg != nil {
		return slices.DeleteFunc(pkg.Scope().Names(), func(name string) bool { return !token.IsExported(name) })
	}
	t := at.info.TypeOf(at.selector.X)
	if t == nil {
		return nil
	}
	return slices.DeleteFunc(memberNames(t, map[types.Type]bool{}), func(name string) bool {
		member, _, _ := types.LookupFieldOrMethod(t, true, at.pkg, name) // none if it is private or ambiguous
		return member == nil
	})
}

// memberNames lists the methods and fields of a type and of those that it embeds.
func memberNames(t types.Type, seen map[types.Type]bool) (names []string) {
	t = deref(t)
	if seen[t] {
		return nil
	}
	seen[t] = true
	for _, receiver := range []types.Type{t, types.NewPointer(t)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			names = append(names, method.Obj().Name())
		}
	}
	if s, ok := t.Underlying().(*types.Struct); ok {
		for field := range s.Fields() {
			names = append(names, field.Name())
			if field.Embedded() {
				names = append(names, memberNames(field.Type(), seen)...)
			}
		}
	}
	return names
}
