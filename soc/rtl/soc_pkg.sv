// The system's bus and memory map. soc/runtime/soc.h is the software's view of them.
package soc_pkg;

  typedef logic [31:0] word_t;

  // A request stands until the cycle in which it is acknowledged.
  typedef struct packed {
    logic        write;
    logic        burst;  // a read of the next word follows at once, as a cache fills a line
    logic [31:2] address;
    word_t       data;
    logic [3:0]  strobes;
  } req_t;

  typedef struct packed {
    logic  ack;
    word_t data;
  } rsp_t;

  // An address's top four bits. The CPU caches those below 8.
  typedef enum logic [3:0] {
    Rom    = 4'h0,
    Ram    = 4'h1,
    Flash  = 4'h8,
    System = 4'h9,
    Slot   = 4'hA
  } region_e;

  // The system's registers, by word.
  typedef enum logic [2:0] {
    Uart, CyclesLow, CyclesHigh, FlashBytes, FlashErase, FlashProgram, FlashLock, Halt
  } register_e;

  localparam int unsigned RomBytes = 16 * 1024, RamBytes = 128 * 1024, PageBytes = 2048;

endpackage
