package hotkey

import (
	"errors"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for want, spellings := range map[string][]string{
		"Ctrl+Super+J":         {"Ctrl+Super+J", " super + ctrl + j\r\n", "CTRL-WIN-J", "<Control><Super>j", "⌃⌘J", "cmd control j", "Ctrl＋Meta＋Ｊ"},
		"Ctrl+Alt+Shift+Space": {"shift+option+ctrl+space"},
		"F9":                   {"f9"},
		"Alt+-":                {"Alt+-", "alt--", "alt+minus"},
		"Ctrl+Enter":           {"ctrl+return"},
		"Super+Left":           {"Meta+ArrowLeft", "⌘←"},
	} {
		for _, written := range spellings {
			if got, err := parse(written); err != nil || got.String() != want {
				t.Errorf("%q gives %+v, %v; want %s", written, got, err, want)
			}
		}
	}
}

func TestParseNamesWhatIsWrong(t *testing.T) {
	for written, cause := range map[string]string{
		"Ctrl+Super": "no key", "Ctrl++": "no key", "Ctrl+J+K": "J or K", "Hyper+J": `"Hyper"`, "J": "Add Ctrl", "shift+j": "Shift+J would",
	} {
		if _, err := parse(written); !errors.Is(err, errInvalid) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gives %v, want a mention of %s", written, err, cause)
		}
	}
}

func TestEveryKeyIsDistinctAndReadsBack(t *testing.T) {
	codes := map[[2]uint16]bool{}
	for i, k := range keys {
		written := chord{ctrl, &keys[i]}
		if got, err := parse(written.String()); err != nil || got != written {
			t.Errorf("%s reads back as %+v, %v", written, got, err)
		}
		for system, code := range []uint16{k.x11, k.windows, k.macOS} {
			if codes[[2]uint16{uint16(system), code}] {
				t.Errorf("%s shares the code %d", k.names[0], code)
			}
			codes[[2]uint16{uint16(system), code}] = true
		}
	}
}
