package paths

import (
	"crypto/sha256"
	"fmt"
	"strings"
)

// Socket is the core's named pipe. Pipes share one namespace, so the name stands for the data folder.
func Socket() string {
	sum := sha256.Sum256([]byte(strings.ToLower(Data())))
	return fmt.Sprintf(`\\.\pipe\pharos-%x`, sum[:8])
}
