package cells

import (
	"errors"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// problem is an error of the type checker.
type problem struct {
	types.Error
	in *declaration // nil for the statements
}

func (c *checked) report(err error) {
	var p problem
	p.Error, _ = errors.AsType[types.Error](err) // the checker reports no other kind
	for d, f := range c.files {
		if f.FileStart <= p.Pos && p.Pos <= f.FileEnd {
			p.in = d
		}
	}
	if !c.harmless(p) && !slices.ContainsFunc(c.problems, func(q problem) bool { return q.Pos == p.Pos && q.Msg == p.Msg }) {
		c.problems = append(c.problems, p)
	}
}

// harmless accepts what a notebook allows and a Go file does not.
func (c *checked) harmless(p problem) bool {
	if strings.Contains(p.Msg, " imported ") && strings.HasSuffix(p.Msg, "not used") {
		return true
	}
	// This one check tells packages apart by more than their path.
	if strings.HasPrefix(p.Msg, "implicit assignment to unexported field") && inOwnLiteral(p) {
		return true
	}
	if p.in != nil {
		fn, ok := c.files[p.in].Decls[0].(*ast.FuncDecl)
		return ok && fn.Body != nil && strings.HasSuffix(p.Msg, "missing function body")
	}
	for _, s := range c.statements {
		if _, ok := s.Stmt.(*ast.ExprStmt); ok && s.Pos() <= p.Pos && p.Pos < s.End() && strings.HasSuffix(p.Msg, "is not used") {
			return true
		}
		if strings.HasPrefix(p.Msg, "declared and not used") && slices.ContainsFunc(declaredBy(s.Stmt), func(name *ast.Ident) bool { return name.Pos() == p.Pos }) {
			return true
		}
	}
	return false
}

func inOwnLiteral(p problem) bool {
	_, t, _ := strings.Cut(p.Msg, " of type ")
	name, _, _ := strings.Cut(strings.TrimPrefix(t, "*"), "[")
	return strings.HasPrefix(name, packageName+".") || !strings.Contains(name, ".") || strings.HasPrefix(name, "struct{")
}
