// Knowledge-courier brings each agent the approved knowledge that applies to its work, and points out lessons to keep.
package main

import (
	"ringi/internal/host/hookio"
	"ringi/internal/knowledge/delivery"
	"ringi/internal/learning/lessons"
)

func main() { hookio.Main(lessons.AddTo(delivery.Hook())) }
