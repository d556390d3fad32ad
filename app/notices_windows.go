package app

import (
	"strings"
	"unsafe"

	"golang.org/x/sys/windows"
)

// prepareNotices lets every thread use COM. Wails registers for presses, and sends, on whichever thread calls it.
func prepareNotices() {
	var cookie uintptr
	_, _, _ = windows.NewLazySystemDLL("ole32.dll").NewProc("CoIncrementMTAUsage").Call(uintptr(unsafe.Pointer(&cookie)))
}

// noticeText keeps text inside the CDATA section into which Wails puts it unescaped.
func noticeText(text string) string { return strings.ReplaceAll(text, "]]>", "]]]]><![CDATA[>") }
