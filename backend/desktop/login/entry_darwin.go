package login

import (
	"encoding/xml"
	"html"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"
)

// label is the app bundle's identifier.
const label = "io.github.pharos-desktop.pharos"

func entryPath() string { return filepath.Join(xdg.Home, "Library", "LaunchAgents", label+".plist") }

func mention(word string) string { return "<string>" + html.EscapeString(word) + "</string>" }

// entry has no KeepAlive, so launchd tries once and Quit is final. AbandonProcessGroup lets a DSH outlive Pharos.
func entry(_ string, command []string) string {
	var arguments strings.Builder
	for _, word := range command {
		arguments.WriteString(mention(word))
	}
	return xml.Header + `<plist version="1.0"><dict>
<key>Label</key>` + mention(label) + `
<key>AssociatedBundleIdentifiers</key>` + mention(label) + `
<key>ProgramArguments</key><array>` + arguments.String() + `</array>
<key>RunAtLoad</key><true/>
<key>AbandonProcessGroup</key><true/>
<key>LimitLoadToSessionType</key><string>Aqua</string>
<key>ProcessType</key><string>Interactive</string>
</dict></plist>
`
}
