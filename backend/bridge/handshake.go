package bridge

import (
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/pharos-desktop/pharos/backend/dsh/dial"
	"github.com/pharos-desktop/pharos/backend/text"
)

const (
	// loadPatience is how long a running DSH gets to notice the patch file and load the plugin.
	loadPatience = 12 * time.Second
	// starting is the plugin's word for a feature that has neither started nor failed.
	starting = "it is still starting"
)

// Status looks at the home's files and asks the plugin whether DSH has loaded it. It needs no core.
func (h Home) Status(ctx context.Context) (Setup, error) {
	found, err := h.Inspect()
	setup := Setup{State: found.State, PatchFile: h.PatchFile(), Folder: h.Folder(), Socket: found.Config.Socket}
	setup.Kept = found.State == StateAbsent && len(h.stored()) > 0
	if err != nil || found.State != StateInstalled {
		return setup, err
	}
	if address, features, answered := h.handshake(ctx); answered {
		setup.State, setup.Address, setup.Off = StateLoaded, address, turnedOff(features)
	} else if reason := ""; h.noted("web.json", &reason) {
		setup.Off = turnedOff(map[string]string{"web": reason})
	}
	return setup, nil
}

// Await is Status once a running DSH has had time to load a plugin that was just installed.
func (h Home) Await(ctx context.Context) (Setup, error) {
	_, neverStarted := os.Stat(filepath.Join(string(h), "profiles"))
	for deadline := time.Now().Add(loadPatience); ; {
		setup, err := h.Status(ctx)
		settled := setup.State == StateLoaded && !slices.ContainsFunc(setup.Off, func(off Off) bool { return off.Reason == starting })
		if err != nil || settled || neverStarted != nil || time.Now().After(deadline) {
			return setup, err
		}
		select {
		case <-ctx.Done():
			return setup, ctx.Err()
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// handshake calls the route that the plugin named in running.json when it last started.
func (h Home) handshake(ctx context.Context) (address string, features map[string]string, answered bool) {
	var running struct{ Address, Key, Version string }
	if !h.noted("running.json", &running) || running.Version != Version() {
		return "", nil, false
	}
	link, err := dial.Parse(running.Address)
	if err != nil || !link.Loopback() {
		return "", nil, false
	}
	client := dial.New(link, nil)
	defer client.Close()
	status, body := send(ctx, client, http.MethodGet, "/pharos/bridge", "X-Pharos-Key", running.Key)
	answered = status == http.StatusOK && json.Unmarshal(body, &features) == nil
	return link.Address, features, answered
}

// noted reads a file that the plugin may have left.
func (h Home) noted(name string, into any) bool {
	content, err := os.ReadFile(filepath.Join(h.Folder(), name))
	return err == nil && json.Unmarshal(content, into) == nil
}

// send makes a request to one of the plugin's routes. The status is 0 if nothing answers.
func send(ctx context.Context, client *dial.Client, method, path, header, value string) (status int, body []byte) {
	ctx, cancel := context.WithTimeout(ctx, loadPatience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, client.Address()+path, nil)
	if err != nil {
		return 0, nil
	}
	request.Header.Set(header, value)
	response, err := client.HTTP().Do(request)
	if err != nil {
		return 0, nil
	}
	defer response.Body.Close()
	body, _ = io.ReadAll(io.LimitReader(response.Body, 64<<10))
	return response.StatusCode, body
}

func turnedOff(features map[string]string) (off []Off) {
	for _, name := range slices.Sorted(maps.Keys(features)) {
		if reason := features[name]; reason != "" {
			off = append(off, Off{text.Line(name, 40), text.Line(reason, 400)})
		}
	}
	return off
}
