package bridge

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/pharos-desktop/pharos/backend/attention"
	"github.com/pharos-desktop/pharos/backend/doctor"
)

const installRemedy = "Run `pharos bridge install` where that DSH runs."

// Examine reports on the bridge of each connected host, feature by feature.
func (h *Hub) Examine(ctx context.Context) (findings []doctor.Finding) {
	for _, host := range h.monitor.Board().Hosts {
		if host.State != attention.HostConnected {
			continue
		}
		name, link := "Bridge of "+host.URL, h.link(host.ID)
		if link == nil {
			findings = append(findings, warning(name, "Not connected, so side questions, briefs and conversation tools are off.", installRemedy))
			continue
		}
		var features map[string]string
		limited, cancel := context.WithTimeout(ctx, 5*time.Second)
		err := h.Call(limited, host.ID, "features", nil, &features)
		cancel()
		switch {
		case err != nil:
			findings = append(findings, warning(name, "It does not answer.", "Restart DSH."))
		case link.version != Version():
			findings = append(findings, warning(name, "It comes from another version of Pharos.", installRemedy))
		default:
			findings = append(findings, doctor.Finding{Name: name, Status: doctor.OK, Detail: "Connected."})
		}
		findings = append(findings, offFindings(name, turnedOff(features))...)
	}
	return findings
}

// Examine reports on the files in the home, and on a bridge there that the hub cannot see.
func (h Home) Examine(ctx context.Context, socket string, hub *Hub) []doctor.Finding {
	const name = "Bridge files"
	setup, err := h.Status(ctx)
	switch {
	case err != nil:
		return []doctor.Finding{warning(name, err.Error(), "Run `pharos bridge status` again once that is done.")}
	case setup.State == StateAbsent:
		return []doctor.Finding{{Name: name, Status: doctor.OK, Detail: fmt.Sprintf("Not installed in %s. The bridge is optional.", h)}}
	case setup.State == StateOutdated:
		return []doctor.Finding{warning(name, fmt.Sprintf("The copy in %s is outdated or damaged.", h), "Run `pharos bridge install`.")}
	case setup.Socket != socket:
		return []doctor.Finding{warning(name, fmt.Sprintf("It looks for Pharos at %s, not %s.", setup.Socket, socket),
			"Unless that socket is forwarded on purpose, run `pharos bridge install`.")}
	case setup.State == StateInstalled:
		silent := warning(name, fmt.Sprintf("Installed in %s, but no DSH answers for it.", h), "Start or restart DSH.")
		return append([]doctor.Finding{silent}, offFindings(name, setup.Off)...)
	}
	findings := []doctor.Finding{{Name: name, Status: doctor.OK, Detail: fmt.Sprintf("Installed in %s and loaded by %s.", h, setup.Address)}}
	if !hub.reaches(setup.Address) {
		findings = append(findings, offFindings(name, setup.Off)...)
	}
	return findings
}

func (h *Hub) reaches(address string) bool {
	return slices.ContainsFunc(h.monitor.Board().Hosts, func(host attention.Host) bool {
		return host.Bridge && slices.Contains(host.Addresses, address)
	})
}

func offFindings(name string, features []Off) (findings []doctor.Finding) {
	for _, off := range features {
		findings = append(findings, warning(name, fmt.Sprintf("%s is off: %s.", off.Feature, strings.TrimSuffix(off.Reason, ".")),
			"If another plugin has taken the name, remove that plugin and restart DSH. Otherwise update Pharos and run `pharos bridge install`."))
	}
	return findings
}

func warning(name, detail, remedy string) doctor.Finding {
	return doctor.Finding{Name: name, Status: doctor.Warning, Detail: detail, Remedy: remedy}
}
