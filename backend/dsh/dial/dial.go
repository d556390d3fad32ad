package dial

import (
	"context"

	"github.com/pharos-desktop/pharos/backend/dsh"
	"github.com/pharos-desktop/pharos/backend/dsh/legacy"
)

// Dial signs in and returns the adapter for the wire that the address speaks now. DSH may have been
// upgraded since the last connection.
func (c *Client) Dial(ctx context.Context) (dsh.Host, error) {
	switch wire, err := c.Check(ctx); {
	case err != nil:
		return nil, err
	case wire == Legacy:
		return legacy.New(c.link.Address, c.HTTP()), nil
	default:
		return c.current, nil
	}
}
