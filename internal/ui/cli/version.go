package cli

import "ringi/internal/host/plugin"

func version() string { return plugin.Version }
