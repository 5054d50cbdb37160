package cells

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/crab/crab/kernel/internal/wire"
)

// runName is the unit's *rt.Run.
const runName = wire.Mark + "run"

// interruptible adds the checks by which a cell can be stopped. They go only
// where code could run for long, since each one costs a little and can keep a
// small function from being inlined.
func (w *writer) interruptible(node ast.Node) (string, bool) {
	var polled *ast.BlockStmt
	switch n := node.(type) {
	case *ast.FuncDecl:
		if w.inFunction = true; n.Body != nil && w.mayRecurse(n.Body, n.Pos()) {
			polled = n.Body
		}
		defer func() { w.inFunction = false }()
	case *ast.FuncLit:
		defer func(was bool) { w.inFunction = was }(w.inFunction)
		if w.inFunction = true; w.mayRecurse(n.Body, token.NoPos) {
			polled = n.Body
		}
	case *ast.ForStmt:
		polled = n.Body
	case *ast.RangeStmt:
		if w.isShort(n) {
			return "", false
		}
		polled = n.Body
	case *ast.BranchStmt:
		return w.poll() + w.raw(n.Pos(), n.End()), n.Tok == token.GOTO
	case *ast.CommClause: // its own assignment must stay a plain receive
		return w.assemble(n, func(child ast.Node) string {
			if child == n.Comm {
				return w.assemble(child, w.text)
			}
			return w.text(child)
		}), true
	case *ast.AssignStmt:
		return w.ownedAssignment(n)
	default:
		return "", false
	}
	return w.assemble(node, func(child ast.Node) string {
		text := w.text(child)
		if child == polled {
			return "{" + w.poll() + w.at(child.Pos()+1) + text[1:]
		}
		return text
	}), true
}

func (w *writer) poll() string {
	if w.inFunction {
		return w.rt("Poll") + "(); "
	}
	return runName + ".Check(); "
}

// isShort accepts a loop over a collection or a small constant, with no loop or
// call inside.
func (w *writer) isShort(loop *ast.RangeStmt) bool {
	switch t := w.info.TypeOf(loop.X).Underlying().(type) {
	case *types.Array, *types.Slice, *types.Pointer:
	case *types.Basic:
		if value := w.info.Types[loop.X].Value; t.Info()&types.IsString == 0 && (value == nil || len(value.String()) > 6) {
			return false
		}
	default:
		return false
	}
	for node := range ast.Preorder(loop.Body) {
		switch n := node.(type) {
		case *ast.ForStmt, *ast.RangeStmt, *ast.SendStmt:
			return false
		case *ast.CallExpr:
			if w.isCall(n) {
				return false
			}
		}
	}
	return true
}

// isCall tells a call from a conversion or a built-in.
func (w *writer) isCall(call *ast.CallExpr) bool {
	callee := w.info.Types[call.Fun]
	return !callee.IsType() && !callee.IsBuiltin()
}

// mayRecurse reports whether a body calls a function value, or a function of
// this unit from the given place on. Every cycle of calls has such a step.
func (w *writer) mayRecurse(body *ast.BlockStmt, from token.Pos) bool {
	for node := range ast.Preorder(body) {
		call, ok := node.(*ast.CallExpr)
		if !ok || !w.isCall(call) {
			continue
		}
		fn, static := w.callee(call).(*types.Func)
		if !static || fn.Signature().Recv() != nil && types.IsInterface(fn.Signature().Recv().Type()) || fn.Pkg() == w.pkg && fn.Pos() >= from {
			return true
		}
	}
	return false
}

func (w *writer) callee(call *ast.CallExpr) types.Object {
	for fun := call.Fun; ; {
		switch f := ast.Unparen(fun).(type) {
		case *ast.IndexExpr:
			fun = f.X
		case *ast.IndexListExpr:
			fun = f.X
		case *ast.SelectorExpr:
			return w.info.Uses[f.Sel]
		case *ast.Ident:
			return w.info.Uses[f]
		default:
			return nil
		}
	}
}

// ownedAssignment keeps a cell that was given up on, while it waited in x = f(),
// from assigning when it wakes.
func (w *writer) ownedAssignment(n *ast.AssignStmt) (string, bool) {
	if w.inFunction || n.Tok == token.DEFINE {
		return "", false
	}
	return w.assemble(n, func(child ast.Node) string {
		text := w.text(child)
		if child.Pos() < n.TokPos || !w.mayWait(child.(ast.Expr)) {
			return text
		}
		count := len(n.Lhs) / len(n.Rhs)
		if _, isCall := ast.Unparen(child.(ast.Expr)).(*ast.CallExpr); count > 1 && !isCall {
			return text
		}
		w.owners[count] = true
		return fmt.Sprintf("%sown%d(%s)", wire.Mark, count, text)
	}), true
}

func (w *writer) mayWait(value ast.Expr) bool {
	// A comparison's type comes from what it is assigned to, so it cannot pass through a function.
	if basic, ok := w.info.TypeOf(value).Underlying().(*types.Basic); ok && basic.Info()&types.IsBoolean != 0 {
		if _, isCall := ast.Unparen(value).(*ast.CallExpr); !isCall {
			return false
		}
	}
	waits := false
	ast.Inspect(value, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.CallExpr:
			waits = waits || w.isCall(n)
		case *ast.UnaryExpr:
			waits = waits || n.Op == token.ARROW
		case *ast.FuncLit:
			return false
		case *ast.BinaryExpr: // so does that of 1 << n
			return n.Op != token.SHL && n.Op != token.SHR
		}
		return true
	})
	return waits
}

// ownerFunc declares the function through which so many values pass to an assignment.
func ownerFunc(count int) string {
	var kinds, params, values []string
	for i := range count {
		kinds, params, values = append(kinds, fmt.Sprint("T", i)), append(params, fmt.Sprintf("v%d T%[1]d", i)), append(values, fmt.Sprint("v", i))
	}
	return fmt.Sprintf("func %sown%d[%s interface{}](%s) (%[3]s) { %[5]s.Check(); return %s }\n",
		wire.Mark, count, strings.Join(kinds, ", "), strings.Join(params, ", "), runName, strings.Join(values, ", "))
}
