//go:build unix

package kernel_test

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"flag"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/go-zeromq/zmq4"

	"github.com/crab/crab/internal/testutil/browser"
	"github.com/crab/crab/internal/testutil/slow"
)

var labScreenshot = flag.String("lab-screenshot", "", "save a picture of JupyterLab to this PNG `file`")

func TestWithJupyter(t *testing.T) {
	slow.Skip(t)
	jupyter, err := filepath.EvalSymlinks(browser.Need(t, "jupyter"))
	if err != nil {
		t.Fatal(err)
	}
	python, err := exec.LookPath(filepath.Join(filepath.Dir(jupyter), "python3"))
	if err != nil {
		python = browser.Need(t, "python3")
	}
	needModule := func(t *testing.T, name string) {
		if exec.Command(python, "-c", "import "+name).Run() != nil {
			browser.Missing(t, python+" cannot import "+name)
		}
	}
	for _, name := range []string{"JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR"} {
		t.Setenv(name, t.TempDir())
	}
	t.Setenv("JUPYTER_PATH", os.Getenv("JUPYTER_DATA_DIR")) // ahead of any kernel in Python's own environment
	if out, err := exec.Command("go", "run", "../cmd/crab", "kernel", "install").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	scripts, err := filepath.Abs("testdata/jupyter")
	if err != nil {
		t.Fatal(err)
	}
	for suite, module := range map[string]string{
		"conformance": "jupyter_kernel_test", "session.Cells": "nbclient", "session.Endings": "nbclient",
	} {
		t.Run(suite, func(t *testing.T) {
			needModule(t, module)
			cmd := exec.Command(python, "-B", "-m", "unittest", "-v", suite)
			cmd.Dir = t.TempDir()
			cmd.Env = append(os.Environ(), "PYTHONPATH="+scripts, "PYTHONDONTWRITEBYTECODE=1", "NO_COLOR=1")
			out, err := cmd.CombinedOutput()
			t.Logf("%s", out)
			if err != nil || bytes.Contains(out, []byte("skipped")) {
				t.Errorf("a test failed or was skipped: %v", err)
			}
		})
	}
	t.Run("JupyterLab", func(t *testing.T) {
		needModule(t, "jupyterlab")
		browser := browser.Start(t)
		seeDiagram(browser, t, startLab(t, python, scripts))
	})
}

// startLab serves a copy of a folder, and returns the address of its notebook.
func startLab(t *testing.T, python, folder string) string {
	root, token := t.TempDir(), rand.Text()
	if err := os.CopyFS(root, os.DirFS(folder)); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), python, "-m", "jupyterlab", "--no-browser", "--allow-root",
		"--ip=127.0.0.1", "--port=0", "--IdentityProvider.token="+token, "--expose-app-in-browser",
		"--LabApp.news_url=None", "--LabApp.extension_manager=readonly",
		"--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate")
	var log bytes.Buffer
	cmd.Dir = root
	cmd.Stderr = &log
	cmd.WaitDelay = 20 * time.Second
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Wait()
		if t.Failed() {
			t.Log(log.String())
		}
	})
	info := filepath.Join(os.Getenv("JUPYTER_RUNTIME_DIR"), fmt.Sprintf("jpserver-%d.json", cmd.Process.Pid))
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		var server struct{ Port int }
		if text, _ := os.ReadFile(info); json.Unmarshal(text, &server) != nil {
			continue
		}
		address := fmt.Sprintf("127.0.0.1:%d", server.Port)
		if conn, err := net.Dial("tcp", address); err == nil {
			_ = conn.Close()
			return "http://" + address + "/lab/tree/diagram.ipynb?token=" + token
		}
	}
	t.Fatal("JupyterLab did not start")
	return ""
}

const (
	labIsReady = `[...window.jupyterapp?.shell.widgets("main") ?? []]
		.some(tab => tab.sessionContext?.session?.kernel?.status === "idle")`
	labRunAll = `jupyterapp.commands.execute("notebook:run-all-cells").then(() => true)`
	// labPicture is the text of the picture in the output, once it takes up room.
	labPicture = `(() => {
		const picture = document.querySelector(".jp-OutputArea-output :is(img, svg)");
		if (!picture || picture.getBoundingClientRect().height < 100 || picture.naturalWidth === 0) return "";
		return picture.src ? fetch(picture.src).then(response => response.text()) : picture.outerHTML;
	})()`
)

func seeDiagram(browser context.Context, t *testing.T, address string) {
	ctx, cancel := context.WithTimeout(browser, 4*time.Minute)
	defer cancel()
	err := chromedp.Do(ctx, chromedp.Navigate(address))
	for ready := false; err == nil && !ready; time.Sleep(100 * time.Millisecond) {
		ready, err = chromedp.Run(ctx, chromedp.Evaluate[bool](labIsReady))
	}
	if err == nil {
		err = chromedp.Do(ctx, chromedp.Click(".jp-Cell .cm-content"))
	}
	if err == nil {
		_, err = chromedp.Run(ctx, chromedp.Evaluate[bool](labRunAll, chromedp.EvalAwaitPromise))
	}
	var picture string
	if err == nil {
		poll := chromedp.Poll[string](labPicture, chromedp.WithPollingInterval(100*time.Millisecond))
		picture, err = chromedp.Run(ctx, poll)
	}
	// T6 is the label of the empty board.
	if err != nil || !strings.Contains(picture, "T6") {
		page, _ := chromedp.Run(browser, chromedp.Evaluate[string]("document.body.innerText"))
		t.Errorf("no diagram (%v) in a page that reads:\n%s", err, page)
	}
	if *labScreenshot != "" {
		png, err := chromedp.Run(browser, chromedp.CaptureScreenshot())
		if err == nil {
			err = os.WriteFile(*labScreenshot, png, 0o644)
		}
		if err != nil {
			t.Error(err)
		}
	}
}

// BenchmarkKernelInfoAfterStart times from starting the process to the first
// reply. The target is 1 s.
func BenchmarkKernelInfoAfterStart(b *testing.B) {
	dir := b.TempDir()
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	must(exec.Command("go", "build", "-o", dir, "../cmd/crab").Run())
	b.Chdir(dir)
	const connection = `{"transport": "ipc", "ip": "k",
		"shell_port": 1, "control_port": 2, "stdin_port": 3, "iopub_port": 4, "hb_port": 5}`
	must(os.WriteFile("connection.json", []byte(connection), 0o600))
	request := []string{"<IDS|MSG>", "", `{"msg_type":"kernel_info_request"}`, "{}", "{}", "{}"}
	for b.Loop() {
		cmd := exec.Command("./crab", "kernel", "serve", "connection.json")
		must(cmd.Start())
		shell := zmq4.NewDealer(b.Context(), zmq4.WithDialerRetry(time.Millisecond), zmq4.WithDialerMaxRetries(10000))
		must(shell.Dial("ipc://k-1"))
		must(shell.Send(zmq4.NewMsgFromString(request)))
		_, err := shell.Recv()
		b.StopTimer()
		must(err)
		must(shell.Close())
		must(cmd.Process.Signal(syscall.SIGTERM))
		must(cmd.Wait())
		b.StartTimer()
	}
}
