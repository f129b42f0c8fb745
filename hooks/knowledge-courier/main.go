// Knowledge-courier brings each agent the approved knowledge that applies to its work.
package main

import (
	"ringi/internal/host/hookio"
	"ringi/internal/knowledge/delivery"
)

func main() { hookio.Main(delivery.Hook()) }
