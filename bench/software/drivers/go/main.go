// The go-xmssmt side of bench/software/peers.py, which describes the protocol.
package main

import (
	"encoding/binary"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"syscall"

	"github.com/bwesterb/go-xmssmt"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func cpuNanos() int64 {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return usage.Utime.Nano() + usage.Stime.Nano()
}

func message(number int) []byte {
	return binary.BigEndian.AppendUint32(make([]byte, 28), uint32(number))
}

// go-xmssmt puts its own 4-byte header where a key has its OID, and before a signature.
func verifies(header, key, signature, message []byte) bool {
	frame := func(body []byte) []byte { return append(header[:4:4], body...) }
	valid, _ := xmssmt.Verify(frame(key[4:]), frame(signature), message)
	return valid
}

func main() {
	ctx := xmssmt.NewContextFromName(os.Args[1])
	if ctx == nil {
		log.Fatal("unknown parameter set ", os.Args[1])
	}
	ctx.Threads = 1
	folder := os.Args[2]
	keys, signatures := must(strconv.Atoi(os.Args[3])), must(strconv.Atoi(os.Args[4]))

	var private *xmssmt.PrivateKey
	var public *xmssmt.PublicKey
	for i := range keys {
		start := cpuNanos()
		sk, pk, err := ctx.GenerateKeyPair(filepath.Join(folder, fmt.Sprint("go-key-", i)))
		fmt.Println("keygen", cpuNanos()-start)
		check(err)
		defer sk.Close()
		private, public = sk, pk
	}
	check(private.BorrowExactly(uint32(signatures)))

	var last *xmssmt.Signature
	for i := range signatures {
		start := cpuNanos()
		signature, err := private.Sign(message(i))
		signed := cpuNanos()
		check(err)
		valid, _ := public.Verify(signature, message(i))
		fmt.Printf("verify %d\nsign %d\n", cpuNanos()-signed, signed-start)
		if !valid {
			log.Fatal("go-xmssmt rejects its own signature")
		}
		last = signature
	}

	key := must(public.MarshalBinary())
	fmt.Printf("key %08x%x\nsignature %x\n", ctx.Oid(), key[4:], must(last.MarshalBinary())[4:])
	read := func(name string) []byte { return must(os.ReadFile(filepath.Join(folder, name))) }
	fmt.Println("accepts", verifies(key, read("key"), read("signature"), message(0)))
	fmt.Println("accepts-altered", verifies(key, read("key"), read("signature"), message(1)))
}
