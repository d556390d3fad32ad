// Command pharos-window shows one of Pharos's windows. The Wails CLI needs it at the root.
package main

import "github.com/pharos-desktop/pharos/app"

func main() { app.Main() }
