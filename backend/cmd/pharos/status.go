package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/pharos-desktop/pharos/backend/api"
	"github.com/pharos-desktop/pharos/backend/attention"
	"github.com/pharos-desktop/pharos/backend/text"
)

func statusCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "status", Short: "List hosts, and sessions in attention order", Args: takes(0, 0)}
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		var raw json.RawMessage
		if err := call(cmd.Context(), "status", nil, &raw); err != nil {
			return err
		}
		if *asJSON {
			return printLine(raw)
		}
		var status api.Status
		if err := json.Unmarshal(raw, &status); err != nil {
			return err
		}
		out := bufio.NewWriter(os.Stdout)
		printStatus(out, status)
		return out.Flush()
	}
	return cmd
}

func watchCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "watch",
		Short: "Print the status as JSON, one line per change",
		Args:  takes(0, 0),
		RunE:  func(cmd *cobra.Command, _ []string) error { return subscribe(cmd.Context(), "watch", nil, printLine) },
	}
}

func printLine(raw json.RawMessage) error {
	_, err := fmt.Printf("%s\n", raw)
	return err
}

func printStatus(out io.Writer, status api.Status) {
	for _, host := range status.Hosts {
		notes := []string{string(host.State)}
		if host.State == attention.HostConnected {
			notes = append(notes, host.Wire+" wire")
		}
		if host.Bridge {
			notes = append(notes, "bridge")
		}
		fmt.Fprintf(out, "%s  %s\n", host.URL, strings.Join(notes, ", "))
		if host.Problem != "" {
			fmt.Fprintf(out, "  %s\n", host.Problem)
		}
	}
	if len(status.Sessions) == 0 {
		fmt.Fprintln(out, "\nNo sessions.")
		return
	}
	fmt.Fprintln(out)
	// The title goes last, because a table cannot align characters of double width.
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, session := range status.Sessions {
		state := string(session.State)
		if session.Offline {
			state += " (offline)"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t", state, age(session.Since), session.Handle)
		if len(status.Hosts) > 1 {
			fmt.Fprintf(table, "%s\t", session.Host)
		}
		fmt.Fprint(table, text.Clip(session.Title, 60))
		if session.Doing != "" && session.State != attention.StateIdle {
			fmt.Fprint(table, " · ", text.Clip(session.Doing, 80))
		}
		fmt.Fprintln(table)
	}
	_ = table.Flush() // out keeps the error.
}

// age is the time since a moment, in one unit.
func age(at int64) string {
	switch since := max(0, time.Since(time.UnixMilli(at))); {
	case at == 0:
		return "-"
	case since < time.Minute:
		return fmt.Sprintf("%ds", since/time.Second)
	case since < time.Hour:
		return fmt.Sprintf("%dm", since/time.Minute)
	case since < 48*time.Hour:
		return fmt.Sprintf("%dh", since/time.Hour)
	default:
		return fmt.Sprintf("%dd", since/(24*time.Hour))
	}
}
