// Package teamrules tests that the rules which teams really write can be enforced, without false alarms.
package teamrules
