package app

import (
	"io/fs"
	"net/http"
	"os"
	"path"
	"strings"

	"github.com/wailsapp/wails/v2/pkg/options/assetserver"

	"github.com/pharos-desktop/pharos/frontend"
)

// pages serves the built files. Wails always loads "/", which is the page of this kind of window.
func pages(kind string) *assetserver.Options {
	// The name is valid, so this cannot fail.
	files, _ := fs.Sub(frontend.Pages, "dist")
	if folder := os.Getenv("assetdir"); developing && folder != "" {
		files = os.DirFS(folder)
	}
	serve := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(path.Clean(r.URL.Path), "/")
		if name == "" {
			name = kind + "/index.html"
		}
		// Go would ask the system, whose table is slow to load and on Windows can be wrong about scripts.
		if known, ok := contentTypes[path.Ext(name)]; ok {
			w.Header().Set("Content-Type", known)
		}
		http.ServeFileFS(w, r, files, name)
	})
	// As middleware it also replaces the handler that `wails dev` puts in, which knows of one page only.
	return &assetserver.Options{Middleware: func(http.Handler) http.Handler { return serve }}
}

var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".css":  "text/css; charset=utf-8",
}
