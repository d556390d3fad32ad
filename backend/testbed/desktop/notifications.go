package desktop

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// Notifications stay until they are closed. dunst hands its action menu to the dmenu script.
const dunstConfig = `[global]
markup = full
font = Inter 10
width = 380
height = 300
notification_limit = 20
stack_duplicates = false
history_length = 200
show_indicators = false
dmenu = %s
[stay]
summary = "*"
timeout = 0
`

// The script picks the first line that holds both lines of the file "wanted", and takes that file away
// before dunst hears of it. So a button is pressed once, and the press is on record before it has any effect.
const menuScript = `#!/bin/sh
cd "$(dirname "$0")"
cat >menu.part
choice=$({ read -r label; IFS= read -r summary; grep -F -- "$label" menu.part | grep -F -m1 -- "$summary"; } 2>/dev/null <wanted) && rm wanted
mv menu.part menu
[ -z "$choice" ] || printf '%s\n' "$choice"
`

// SetNotifications starts or stops the notification service, dunst.
func (d *Desktop) SetNotifications(on bool) {
	d.t.Helper()
	config := d.write("dunstrc", fmt.Sprintf(dunstConfig, d.write("menu.sh", menuScript)))
	d.setPart(on, func() bool {
		_, err := d.Try("dunstctl", "count", "displayed")
		return err == nil
	}, "dunst", "-config", config)
}

// Notifications is the number of notifications on the screen.
func (d *Desktop) Notifications() int {
	d.t.Helper()
	count, err := strconv.Atoi(d.Run("dunstctl", "count", "displayed"))
	d.check(err)
	return count
}

// Buttons lists the buttons of the shown notifications, each as "#label (summary) [id,key]".
func (d *Desktop) Buttons() []string {
	d.t.Helper()
	return d.menu()
}

// Press waits for a notification whose summary holds summary, and presses its button. Any summary holds "".
func (d *Desktop) Press(button, summary string) {
	d.t.Helper()
	wanted := filepath.Join(d.dir, "wanted")
	d.check(os.Rename(d.write("wanted.part", "#"+button+" (\n"+summary+"\n"), wanted))
	d.Wait(fmt.Sprintf("a notification %q with the button %q", summary, button), func() bool {
		d.menu()
		_, err := os.Stat(wanted)
		return err != nil
	})
}

// ClickNotification clicks the body of the top notification.
func (d *Desktop) ClickNotification() { d.Run("dunstctl", "action", "0") }

// DismissNotifications closes every notification as a person would.
func (d *Desktop) DismissNotifications() { d.Run("dunstctl", "close-all") }

func (d *Desktop) menu() []string {
	d.t.Helper()
	path := filepath.Join(d.dir, "menu")
	_ = os.Remove(path)
	var listed []byte
	// dunst opens no menu when there is nothing to choose, and says nothing either way.
	for attempt := 0; listed == nil && attempt < 40 && d.Notifications() > 0; attempt++ {
		if _, err := os.Stat(path + ".part"); err != nil && attempt%10 == 0 {
			d.Run("dunstctl", "context")
		}
		time.Sleep(50 * time.Millisecond)
		listed, _ = os.ReadFile(path)
	}
	return strings.FieldsFunc(string(listed), func(r rune) bool { return r == '\n' })
}
