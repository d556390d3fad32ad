package hosts

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/pharos-desktop/pharos/backend/doctor"
	"github.com/pharos-desktop/pharos/backend/dsh"
)

// Examine tries every address. One that is down is a failure only if no other works.
func (h *Hosts) Examine(ctx context.Context) []doctor.Finding {
	listed := h.view.Get().Hosts
	if len(listed) == 0 {
		return []doctor.Finding{{Name: "DSH", Status: doctor.Failure, Detail: "No host is watched.", Remedy: "Add one with `pharos connect URL`."}}
	}
	findings := make([]doctor.Finding, len(listed))
	var checks sync.WaitGroup
	for i, host := range listed {
		checks.Go(func() { findings[i] = h.examine(ctx, host) })
	}
	checks.Wait()
	if !slices.ContainsFunc(findings, func(found doctor.Finding) bool { return found.Status == doctor.OK }) {
		for i := range findings {
			findings[i].Status = doctor.Failure
		}
	}
	return findings
}

func (h *Hosts) examine(ctx context.Context, host Listed) doctor.Finding {
	var wire string
	var err error = dsh.ErrUnreachable
	if client := h.Client(host.Address); client != nil {
		wire, err = client.Check(ctx)
	}
	if err != nil {
		return doctor.Finding{Name: "DSH", Status: doctor.Warning, Detail: host.Address + " cannot be used.", Remedy: err.Error()}
	}
	detail := fmt.Sprintf("%s answers on the %s wire", host.Address, wire)
	switch h.options.Secrets.Place(host.Address) {
	case "keyring":
		detail += "; its sign-in is in the system keyring"
	case "file":
		detail += "; its sign-in is in an owner-only file, as no keyring answered"
	}
	if host.Plain {
		detail += "; plain HTTP is allowed"
	}
	return doctor.Finding{Name: "DSH", Status: doctor.OK, Detail: detail}
}
