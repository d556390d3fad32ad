package login

import (
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"
)

// A desktop entry escapes twice: an argument within its quotes, and then the whole value.
var (
	argument = strings.NewReplacer(`"`, `\"`, "`", "\\`", `$`, `\$`, `\`, `\\`, `%`, `%%`)
	value    = strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", `\r`, "\t", `\t`)
)

func entryPath() string { return filepath.Join(xdg.ConfigHome, "autostart", "pharos.desktop") }

// mention makes desktops skip the entry when the program is gone.
func mention(program string) string { return "TryExec=" + value.Replace(program) + "\n" }

func entry(program string, command []string) string {
	var quoted []string
	for _, word := range command {
		quoted = append(quoted, `"`+argument.Replace(word)+`"`)
	}
	return "[Desktop Entry]\nType=Application\nName=Pharos\nIcon=pharos\nTerminal=false\nStartupNotify=false\n" +
		mention(program) + "Exec=" + value.Replace(strings.Join(quoted, " ")) + "\n"
}
