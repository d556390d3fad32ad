package main

import (
	"context"
	"errors"
	"fmt"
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
	c.doctor.Add(func(context.Context) []doctor.Finding {
		detail := fmt.Sprintf("%s, %d goroutines, data in %s", version, runtime.NumGoroutine(), paths.Data())
		return []doctor.Finding{{Name: "Pharos", Status: doctor.OK, Detail: detail}}
	})
	rpc.Call(c.server, "doctor", rpc.Anyone, func(ctx context.Context, _ *rpc.Peer, _ rpc.None) ([]doctor.Finding, error) {
		return c.doctor.Examine(ctx), nil
	})
}
