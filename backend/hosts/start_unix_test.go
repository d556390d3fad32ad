//go:build !windows

package hosts

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/pharos-desktop/pharos/backend/attention"
	"github.com/pharos-desktop/pharos/backend/testbed"
	"github.com/pharos-desktop/pharos/backend/testbed/fake"
)

// installDSH makes a script the first dsh on the path.
func installDSH(t *testing.T, script string) (folder string, pid func() int) {
	folder = t.TempDir()
	script = fmt.Sprintf("#!/bin/sh\ncd %q\necho $$ > pid\n%s\n", folder, script)
	testbed.Check(t, os.WriteFile(filepath.Join(folder, "dsh"), []byte(script), 0o700))
	t.Setenv("PATH", folder+":/usr/bin:/bin")
	read := func() int {
		written, _ := os.ReadFile(filepath.Join(folder, "pid"))
		id, _ := strconv.Atoi(string(bytes.TrimSpace(written)))
		return id
	}
	t.Cleanup(func() {
		if id := read(); id > 0 {
			_ = syscall.Kill(id, syscall.SIGKILL)
			testbed.Eventually(t, "dsh to end", func() bool { return syscall.Kill(id, 0) != nil })
		}
	})
	return folder, read
}

func TestRealDSHOutlivesPharos(t *testing.T) {
	installed, model := testbed.Must(testbed.Install(t.Context()))(t), testbed.NewModel()
	defer model.Close()
	for name, value := range map[string]string{
		"DSH_HOME": t.TempDir(), "DSH_TELEMETRY_DISABLED": "1", "DEEPSEEK_API_KEY": "scripted",
		"DEEPSEEK_BASE_URL": model.URL, "DEEPSEEK_SEARCH_BASE_URL": model.URL + "/search",
	} {
		t.Setenv(name, value)
	}
	_, pid := installDSH(t, fmt.Sprintf(`exec %q %q "$@" --port 0`, installed.Node, installed.Script))
	p := newPharos(t).run()
	address := testbed.Must(p.StartDSH(t.Context()))(t)
	p.reaches(address, attention.HostConnected)
	if group := testbed.Must(syscall.Getpgid(pid()))(t); group == syscall.Getpgrp() {
		t.Error("Ctrl+C in Pharos's terminal would end DSH")
	}
	p.run().lists(address)
	p.reaches(address, attention.HostConnected)
}

func TestStartedDSHCanGoOnPrintingAndItsTokenIsInNoFile(t *testing.T) {
	host := fake.New(t, fake.Newest)
	t.Setenv("LINK", host.Link())
	folder, _ := installDSH(t, `echo "dsh web: $LINK"; until [ -e go ]; do sleep 0.1; done; head -c 5000000 /dev/zero && echo more >&2 && touch survived`)
	p := newPharos(t)
	p.ring.Absent = true
	p.run().reaches(testbed.Must(p.StartDSH(t.Context()))(t), attention.HostConnected)

	testbed.Check(t, os.WriteFile(filepath.Join(folder, "go"), nil, 0o600))
	testbed.Eventually(t, "dsh to print with nobody listening", func() bool {
		_, err := os.Stat(filepath.Join(folder, "survived"))
		return err == nil
	})
	_, token, _ := strings.Cut(host.Link(), "token=")
	testbed.Check(t, filepath.WalkDir(filepath.Dir(p.folder), func(path string, _ fs.DirEntry, err error) error {
		if content, _ := os.ReadFile(path); bytes.Contains(content, []byte(token)) {
			t.Errorf("%s holds the token", path)
		}
		return err
	}))
}

func TestFailedStartSaysWhy(t *testing.T) {
	folder, _ := installDSH(t, `echo "cannot open /?token=secret" >&2; echo "EADDRINUSE"; exit 1`)
	// Only the person's shell knows where dsh is.
	shell := filepath.Join(folder, "shell")
	testbed.Check(t, os.WriteFile(shell, fmt.Appendf(nil, "#!/bin/sh\necho Welcome\necho PATH=%s\n", os.Getenv("PATH")), 0o700))
	t.Setenv("SHELL", shell)
	t.Setenv("PATH", t.TempDir())
	p := newPharos(t).run()
	_, err := p.StartDSH(t.Context())
	if refused(t, err, ErrStopped); !strings.Contains(err.Error(), "EADDRINUSE") || strings.Contains(err.Error(), "secret") {
		t.Error(err)
	}
	t.Setenv("SHELL", filepath.Join(folder, "missing"))
	_, err = p.StartDSH(t.Context())
	refused(t, err, ErrNoDSH)
}
