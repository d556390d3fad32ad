package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// family is a process and all its descendants.
func family(pid int) []int {
	members := []int{pid}
	for _, children := range threadFiles(pid, "children") {
		for child := range strings.FieldsSeq(children) {
			id, _ := strconv.Atoi(child)
			members = append(members, family(id)...)
		}
	}
	return members
}

func threadFiles(pid int, name string) (contents []string) {
	paths, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/%s", pid, name))
	for _, path := range paths {
		if content, err := os.ReadFile(path); err == nil {
			contents = append(contents, string(content))
		}
	}
	return contents
}

var pssLine = regexp.MustCompile(`(?m)^Pss:\s+(\d+)`)

// memory is the PSS of some processes, in MiB.
func memory(pids ...int) (total float64) {
	for _, pid := range pids {
		rollup, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid))
		if found := pssLine.FindSubmatch(rollup); found != nil {
			kib, _ := strconv.Atoi(string(found[1]))
			total += float64(kib) / 1024
		}
	}
	return total
}

// cpu is the percentage of one core that a process and its descendants use over a while.
func cpu(pid int, while time.Duration) float64 {
	spent := func() map[string]time.Duration {
		threads := map[string]time.Duration{}
		for _, member := range family(pid) {
			paths, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", member))
			for _, path := range paths {
				var ran time.Duration
				if content, err := os.ReadFile(path); err == nil {
					_, _ = fmt.Sscan(string(content), &ran)
					threads[path] = ran
				}
			}
		}
		return threads
	}
	before := spent()
	time.Sleep(while)
	var total time.Duration
	for thread, ran := range spent() {
		total += ran - before[thread]
	}
	return 100 * float64(total) / float64(while)
}
