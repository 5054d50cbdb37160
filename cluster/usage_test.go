//go:build linux

package cluster_test

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/crab/crab/internal/testutil/oracle"
)

func TestBadUsageNamesItsCause(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	closed := "127.0.0.1:" + freePorts(1)[0]
	rest := " --store " + dir + " -o " + dir + "/out.crab"
	for args, want := range map[string]string{
		"solve" + rest:                                  "takes one GAME",
		"solve quixo:size=3 -o out.crab":                "--store",
		"solve quixo:size=3 --store " + dir:             "-o game.crab",
		"solve quixo:size=3 --z most" + rest:            "--z must be one of max, min, score",
		"solve go" + rest:                               `there is no game "go"`,
		"solve mine.go" + rest:                          "mine.go: no such file",
		"solve nim --engine tuned" + rest:               "it has no index",
		"solve nim --fold-colours --engine fast" + rest: "one of automatic, tuned, layered",
		"worker --work-dir " + dir + "/absent":          "there is no such folder",
		"solve quixo:size=3" + rest + " --store a://b":  "neither",
		"worker --tls-cert-path cert.pem":               "other must be present too",
	} {
		start(t, "crab-cluster", []string{"TEMPORAL_ADDRESS=" + closed}, strings.Fields(args)...).exits(t, 2, want)
	}
	if left := oracle.Must(os.ReadDir(dir)); len(left) > 0 {
		t.Errorf("failed commands left %v", left)
	}
}

// The server insists on a client certificate, and answers with the key that it was shown.
func TestTLSAndAPIKeyAreSetAsInTemporalsTools(t *testing.T) {
	t.Parallel()
	lender := httptest.NewTLSServer(nil)
	lender.Close()
	pair, dir := lender.TLS.Certificates[0], t.TempDir()
	cert, key := filepath.Join(dir, "cert.pem"), filepath.Join(dir, "key.pem")
	for path, block := range map[string]*pem.Block{
		cert: {Type: "CERTIFICATE", Bytes: pair.Certificate[0]},
		key:  {Type: "PRIVATE KEY", Bytes: oracle.Must(x509.MarshalPKCS8PrivateKey(pair.PrivateKey))},
	} {
		if err := os.WriteFile(path, pem.EncodeToMemory(block), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	server := grpc.NewServer(grpc.Creds(credentials.NewTLS(&tls.Config{Certificates: []tls.Certificate{pair},
		ClientAuth: tls.RequireAnyClientCert})),
		grpc.UnknownServiceHandler(func(_ any, stream grpc.ServerStream) error {
			return status.Error(codes.PermissionDenied,
				fmt.Sprint("saw ", metadata.ValueFromIncomingContext(stream.Context(), "authorization")))
		}))
	listener := oracle.Must(net.Listen("tcp", "127.0.0.1:0"))
	go func() { _ = server.Serve(listener) }()
	defer server.Stop()

	env := []string{"TEMPORAL_ADDRESS=" + listener.Addr().String(), "TEMPORAL_API_KEY=from-variable",
		"TEMPORAL_TLS_CLIENT_CERT_PATH=" + cert, "TEMPORAL_TLS_CLIENT_KEY_PATH=" + key}
	start(t, "crab-cluster", env, "worker").exits(t, 2, "unknown authority")
	start(t, "crab-cluster", append(env, "TEMPORAL_TLS_SERVER_CA_CERT_PATH="+cert), "worker").exits(t, 2,
		"saw [Bearer from-variable]")
	start(t, "crab-cluster", env[:2], "worker", "--api-key", "from-flag", "--tls", "--tls-server-name", "example.com",
		"--tls-ca-path", cert, "--tls-cert-path", cert, "--tls-key-path", key).exits(t, 2, "saw [Bearer from-flag]")
}

func TestTheManualsCommandsHaveTheirFlags(t *testing.T) {
	t.Parallel()
	var found int
	for line := range strings.Lines(string(oracle.Must(os.ReadFile("../docs/cluster.md")))) {
		if command, ok := strings.CutPrefix(line, "crab-cluster "); ok {
			command, _, _ = strings.Cut(command, " #")
			start(t, "crab-cluster", nil, append(strings.Fields(command), "--help")...).exits(t, 0,
				"crab-cluster "+strings.Fields(command)[0])
			found++
		}
	}
	if found == 0 {
		t.Error("the manual has no command")
	}
}
