package match

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync/atomic"
	"time"

	"github.com/crab/crab/internal/base/procgroup"
)

// A program that passes one of these floods its output.
const (
	maxLine = 64 << 10
	// maxUnasked is what may wait behind an answer.
	maxUnasked = 2 << 10
	// maxStderr is for each move.
	maxStderr = 1 << 20
)

// patience is how long a program has to exit once it has no more to do, and its pipes to close after that.
const patience = 500 * time.Millisecond

// process is a running program. Its standard output is read only when an answer is due, so none piles up.
type process struct {
	cmd           *exec.Cmd
	stdin, stdout *os.File
	answers       *bufio.Reader
	stderr        *errorLog
	// kill ends the process and its children, and exited is closed once that is so.
	kill    context.CancelFunc
	exited  chan struct{}
	isEnded atomic.Bool
}

// startProcess starts a program that ends with ctx at the latest.
func startProcess(ctx context.Context, words []string) (_ *process, err error) {
	// The pipes of package exec would be closed at the exit, with a last answer still unread.
	var readers, writers [3]*os.File
	for i := 0; i < len(readers) && err == nil; i++ {
		readers[i], writers[i], err = os.Pipe()
	}
	defer closeFiles(readers[0], writers[1], writers[2])
	ctx, kill := context.WithCancel(ctx)
	cmd := procgroup.Command(ctx, words[0], words[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = readers[0], writers[1], writers[2]
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		kill()
		closeFiles(writers[0], readers[1], readers[2])
		return nil, err
	}
	p := &process{
		cmd: cmd, stdin: writers[0], stdout: readers[1], answers: bufio.NewReaderSize(readers[1], maxLine),
		stderr: newErrorLog(readers[2]), kill: kill, exited: make(chan struct{}),
	}
	release := procgroup.Guard(cmd.Process)
	go func() {
		defer close(p.exited)
		defer release()
		_ = cmd.Wait()                  // ProcessState tells how it ended
		_ = procgroup.Kill(cmd.Process) // as a rule there is no child left
	}()
	return p, nil
}

func closeFiles(files ...*os.File) {
	for _, f := range files {
		f.Close()
	}
}

var errFlood = errors.New("flooded its standard output")

// ask sends a line, and returns the line that answers it. Its error is a foul, unless ctx has ended.
func (p *process) ask(ctx context.Context, request []byte, allowed time.Duration) (string, error) {
	p.stderr.beginMove()
	var isSent atomic.Bool
	var answer string
	done := make(chan error, 1)
	go func() {
		_, _ = p.stdin.Write(request) // if the program has gone, the read tells
		isSent.Store(true)
		var err error
		answer, err = p.readAnswer()
		done <- err
	}()
	clock := time.NewTimer(allowed)
	defer clock.Stop()
	select {
	case err := <-done:
		if err != nil {
			return "", p.foul(p.explain(err))
		}
		return answer, nil
	case <-p.stderr.flooded:
		return "", p.foul("flooded its standard error")
	case <-clock.C:
		if !isSent.Load() {
			return "", p.foul(lateCause(allowed) + ", and it does not read its input")
		}
		return "", p.foul(lateCause(allowed))
	case <-ctx.Done():
		p.end()
		return "", context.Cause(ctx)
	}
}

func (p *process) readAnswer() (string, error) {
	line, err := p.answers.ReadSlice('\n')
	switch {
	case errors.Is(err, bufio.ErrBufferFull) || p.answers.Buffered() > maxUnasked:
		return "", errFlood
	case errors.Is(err, io.EOF) && len(line) > 0:
		return string(line), nil
	}
	return string(line), err
}

// explain words the failure of a read.
func (p *process) explain(err error) string {
	switch {
	case errors.Is(err, errFlood):
		return err.Error()
	case !closesSoon(p.exited):
		return "closed its standard output"
	case p.cmd.ProcessState.Success():
		return "exited without a move"
	}
	return "crashed: " + p.cmd.ProcessState.String()
}

func closesSoon(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	case <-time.After(patience):
		return false
	}
}

// foul ends the process, since what it would say next cannot be trusted.
func (p *process) foul(cause string) *foul {
	p.end()
	return &foul{cause, p.stderr.tail()}
}

// dismiss tells the program that the match is over, and ends it if it does not end itself.
func (p *process) dismiss() {
	p.stdin.Close()
	closesSoon(p.exited)
	p.end()
}

func (p *process) end() {
	p.isEnded.Store(true)
	p.kill()
	<-p.exited
	closesSoon(p.stderr.done) // a child that has left the group may hold the pipe open
	closeFiles(p.stdin, p.stdout, p.stderr.pipe)
}
