//go:build unix

package command_test

import (
	"context"
	"testing"

	"github.com/crab/crab/internal/base/procgroup"
	"github.com/crab/crab/internal/command"
)

func TestWorkThatIsGivenUpLeavesNoProgram(t *testing.T) {
	program := procgroup.Command(t.Context(), "sleep", "20")
	if err := program.Start(); err != nil {
		t.Fatal(err)
	}
	defer procgroup.Guard(program.Process)()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_ = command.Supervise(ctx, 0, func(context.Context) error {
		cancel()
		<-t.Context().Done()
		return nil
	})
	if program.Wait() == nil {
		t.Error("the program ran to its end")
	}
}
