package rpc

import (
	"context"
	"errors"
	"net"

	"github.com/Microsoft/go-winio"
	"golang.org/x/sys/windows"
)

// Listen opens a named pipe for this user alone. It fails if someone else already serves the name.
func Listen(path string) (net.Listener, error) {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return nil, err
	}
	me := user.User.Sid.String()
	return winio.ListenPipe(path, &winio.PipeConfig{SecurityDescriptor: "O:" + me + "D:P(A;;GA;;;" + me + ")"})
}

// dial checks the pipe's owner, because any user can create a pipe under any free name.
func dial(ctx context.Context, path string) (net.Conn, error) {
	conn, err := winio.DialPipeContext(ctx, path)
	if err != nil {
		return nil, err
	}
	if pipe, ok := conn.(interface{ Fd() uintptr }); !ok || !ownedByUser(windows.Handle(pipe.Fd())) {
		return nil, errors.Join(errors.New("the pipe belongs to another user"), conn.Close())
	}
	return conn, nil
}

func ownedByUser(pipe windows.Handle) bool {
	security, err := windows.GetSecurityInfo(pipe, windows.SE_KERNEL_OBJECT, windows.OWNER_SECURITY_INFORMATION)
	if err != nil {
		return false
	}
	owner, _, err := security.Owner()
	if err != nil {
		return false
	}
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	return err == nil && owner.Equals(user.User.Sid)
}
