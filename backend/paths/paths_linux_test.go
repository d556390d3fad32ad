package paths

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/adrg/xdg"
)

func TestByDefaultNothingLiesInATemporaryFolder(t *testing.T) {
	t.Cleanup(xdg.Reload)
	for name, value := range map[string]string{"HOME": "/home/user", "PHAROS_HOME": "", "XDG_DATA_HOME": "", "XDG_RUNTIME_DIR": t.TempDir()} {
		t.Setenv(name, value)
	}
	xdg.Reload()
	for _, path := range []string{Store(), Socket()} {
		if filepath.Dir(path) != "/home/user/.local/share/pharos" {
			t.Errorf("got %s", path)
		}
	}
}

func TestAnOpenDataFolderIsClosedToOthers(t *testing.T) {
	t.Setenv("PHAROS_HOME", t.TempDir())
	if err := os.Chmod(Data(), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := MakeData(); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(Data()); err != nil || info.Mode().Perm() != 0o700 {
		t.Fatal(info.Mode(), err)
	}
}
