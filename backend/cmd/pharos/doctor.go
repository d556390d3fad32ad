package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/pharos-desktop/pharos/backend/api/rpc"
	"github.com/pharos-desktop/pharos/backend/doctor"
	"github.com/pharos-desktop/pharos/backend/paths"
	"github.com/pharos-desktop/pharos/backend/text"
)

func doctorCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "doctor", Short: "Check every part, and say how to fix what is off", Args: takes(0, 0)}
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		var findings []doctor.Finding
		err := call(cmd.Context(), "doctor", nil, &findings)
		if errors.Is(err, rpc.ErrNotRunning) {
			return fmt.Errorf("%w Then run `pharos doctor` again, because it examines the running program", err)
		} else if err != nil {
			return err
		}
		if *asJSON {
			err = printJSON(findings)
		}
		for _, finding := range findings {
			if !*asJSON {
				printFinding(finding)
			}
			if finding.Status == doctor.Failure {
				err = fmt.Errorf("the check %q failed. %s", finding.Name, finding.Remedy)
			}
		}
		return err
	}
	return cmd
}

func printFinding(finding doctor.Finding) {
	fmt.Printf("%-8s %s: %s\n", finding.Status, text.Prose(finding.Name), text.Prose(finding.Detail))
	if finding.Remedy != "" {
		fmt.Printf("%-8s %s\n", "", text.Prose(finding.Remedy))
	}
}

func (c *core) serveDoctor() {
	if c.store.SetAside != "" {
		slog.Error("the store was damaged; it was kept aside and a new one begun", "kept", c.store.SetAside)
	}
	c.doctor.Add(func(context.Context) []doctor.Finding {
		detail := fmt.Sprintf("%s, %d goroutines, data in %s", version, runtime.NumGoroutine(), paths.Data())
		findings := []doctor.Finding{{Name: "Pharos", Status: doctor.OK, Detail: detail}}
		for _, kept := range c.store.Damaged() {
			findings = append(findings, doctor.Finding{
				Name:   "Store",
				Status: doctor.Warning,
				Detail: "A damaged store was kept aside as " + kept + ", and a new one begun.",
				Remedy: "Restore pharos.db from a backup while Pharos is closed, or delete the damaged file.",
			})
		}
		return findings
	})
	rpc.Call(c.server, "doctor", rpc.Anyone, func(ctx context.Context, _ *rpc.Peer, _ rpc.None) ([]doctor.Finding, error) {
		return c.doctor.Examine(ctx), nil
	})
}
