// Generated from hardware/rtl/registers/wlf_regs.rdl by `make registers`. Do not edit.
/* verilator lint_off GENUNNAMED */
/* verilator lint_off MULTIDRIVEN */
/* verilator lint_off UNUSEDSIGNAL */
/* verilator lint_off UNUSEDPARAM */
/* verilator lint_off WIDTHEXPAND */
/* verilator lint_off WIDTHTRUNC */
package wlf_regs_pkg;

    localparam WLF_REGS_DATA_WIDTH = 32;
    localparam WLF_REGS_MIN_ADDR_WIDTH = 9;
    localparam WLF_REGS_SIZE = 'h1b0;

    typedef struct {
        logic [2:0] next;
    } wlf_regs__FEATURES__LEVEL__in_t;

    typedef struct {
        logic next;
    } wlf_regs__FEATURES__CACHED__in_t;

    typedef struct {
        logic next;
    } wlf_regs__FEATURES__PIPELINED__in_t;

    typedef struct {
        logic next;
    } wlf_regs__FEATURES__DMA__in_t;

    typedef struct {
        logic next;
    } wlf_regs__FEATURES__DIGEST__in_t;

    typedef struct {
        logic [3:0] next;
    } wlf_regs__FEATURES__LOG_W__in_t;

    typedef struct {
        logic [1:0] next;
    } wlf_regs__FEATURES__HASH__in_t;

    typedef struct {
        logic next;
    } wlf_regs__FEATURES__PARITY__in_t;

    typedef struct {
        wlf_regs__FEATURES__LEVEL__in_t LEVEL;
        wlf_regs__FEATURES__CACHED__in_t CACHED;
        wlf_regs__FEATURES__PIPELINED__in_t PIPELINED;
        wlf_regs__FEATURES__DMA__in_t DMA;
        wlf_regs__FEATURES__DIGEST__in_t DIGEST;
        wlf_regs__FEATURES__LOG_W__in_t LOG_W;
        wlf_regs__FEATURES__HASH__in_t HASH;
        wlf_regs__FEATURES__PARITY__in_t PARITY;
    } wlf_regs__FEATURES__in_t;

    typedef struct {
        logic next;
    } wlf_regs__STATUS__BUSY__in_t;

    typedef struct {
        logic next;
    } wlf_regs__STATUS__HAS_PUB_SEED__in_t;

    typedef struct {
        logic next;
    } wlf_regs__STATUS__HAS_SK_SEED__in_t;

    typedef struct {
        logic [3:0] next;
    } wlf_regs__STATUS__CAUSE__in_t;

    typedef struct {
        logic next;
    } wlf_regs__STATUS__LISTENS__in_t;

    typedef struct {
        logic next;
    } wlf_regs__STATUS__GUARDED__in_t;

    typedef struct {
        logic next;
    } wlf_regs__STATUS__DMA__in_t;

    typedef struct {
        logic next;
    } wlf_regs__STATUS__WANTS_DIGIT__in_t;

    typedef struct {
        logic next;
    } wlf_regs__STATUS__HAS_CHAIN__in_t;

    typedef struct {
        logic next;
    } wlf_regs__STATUS__WANTS_VALUE__in_t;

    typedef struct {
        wlf_regs__STATUS__BUSY__in_t BUSY;
        wlf_regs__STATUS__HAS_PUB_SEED__in_t HAS_PUB_SEED;
        wlf_regs__STATUS__HAS_SK_SEED__in_t HAS_SK_SEED;
        wlf_regs__STATUS__CAUSE__in_t CAUSE;
        wlf_regs__STATUS__LISTENS__in_t LISTENS;
        wlf_regs__STATUS__GUARDED__in_t GUARDED;
        wlf_regs__STATUS__DMA__in_t DMA;
        wlf_regs__STATUS__WANTS_DIGIT__in_t WANTS_DIGIT;
        wlf_regs__STATUS__HAS_CHAIN__in_t HAS_CHAIN;
        wlf_regs__STATUS__WANTS_VALUE__in_t WANTS_VALUE;
    } wlf_regs__STATUS__in_t;

    typedef struct {
        logic hwclr;
        logic hwset;
    } wlf_regs__EVENTS__DONE__in_t;

    typedef struct {
        logic hwset;
    } wlf_regs__EVENTS__ERROR__in_t;

    typedef struct {
        logic hwclr;
        logic hwset;
    } wlf_regs__EVENTS__LISTENS__in_t;

    typedef struct {
        wlf_regs__EVENTS__DONE__in_t DONE;
        wlf_regs__EVENTS__ERROR__in_t ERROR;
        wlf_regs__EVENTS__LISTENS__in_t LISTENS;
    } wlf_regs__EVENTS__in_t;

    typedef struct {
        logic swwe;
    } wlf_regs__IRQ_ENABLE__LISTENS__in_t;

    typedef struct {
        wlf_regs__IRQ_ENABLE__LISTENS__in_t LISTENS;
    } wlf_regs__IRQ_ENABLE__in_t;

    typedef struct {
        logic next;
    } wlf_regs__SCHEMES__XMSS__in_t;

    typedef struct {
        logic next;
    } wlf_regs__SCHEMES__LMS__in_t;

    typedef struct {
        logic next;
    } wlf_regs__SCHEMES__SLH_DSA__in_t;

    typedef struct {
        wlf_regs__SCHEMES__XMSS__in_t XMSS;
        wlf_regs__SCHEMES__LMS__in_t LMS;
        wlf_regs__SCHEMES__SLH_DSA__in_t SLH_DSA;
    } wlf_regs__SCHEMES__in_t;

    typedef struct {
        logic wr_ack;
    } wlf_regs__value_r_desc_851409e3__external__in_t;

    typedef struct {
        logic wr_ack;
    } wlf_regs__value_r_desc_8d22d44b__external__in_t;

    typedef struct {
        logic wr_ack;
    } wlf_regs__value_r_desc_79e2c22a__external__in_t;

    typedef struct {
        logic wr_ack;
    } wlf_regs__value_r_desc_78528a05__external__in_t;

    typedef struct {
        logic [31:0] next;
    } wlf_regs__status_r_desc_5b667fd9__VALUE__in_t;

    typedef struct {
        wlf_regs__status_r_desc_5b667fd9__VALUE__in_t VALUE;
    } wlf_regs__status_r_desc_5b667fd9__in_t;

    typedef struct {
        logic [31:0] next;
    } wlf_regs__VERDICT_desc_f6cacd9c__VALUE__in_t;

    typedef struct {
        wlf_regs__VERDICT_desc_f6cacd9c__VALUE__in_t VALUE;
    } wlf_regs__VERDICT_desc_f6cacd9c__in_t;

    typedef struct {
        logic [31:0] next;
    } wlf_regs__status_r_desc_e38b6285__VALUE__in_t;

    typedef struct {
        wlf_regs__status_r_desc_e38b6285__VALUE__in_t VALUE;
    } wlf_regs__status_r_desc_e38b6285__in_t;

    typedef struct {
        logic [4:0] next;
    } wlf_regs__CORE__HEIGHT__in_t;

    typedef struct {
        logic next;
    } wlf_regs__CORE__KEYGEN__in_t;

    typedef struct {
        logic next;
    } wlf_regs__CORE__SIGN__in_t;

    typedef struct {
        logic next;
    } wlf_regs__CORE__VERIFY__in_t;

    typedef struct {
        logic [7:0] next;
    } wlf_regs__CORE__CORES__in_t;

    typedef struct {
        logic [7:0] next;
    } wlf_regs__CORE__CHAINS__in_t;

    typedef struct {
        logic [4:0] next;
    } wlf_regs__CORE__DROPPED__in_t;

    typedef struct {
        wlf_regs__CORE__HEIGHT__in_t HEIGHT;
        wlf_regs__CORE__KEYGEN__in_t KEYGEN;
        wlf_regs__CORE__SIGN__in_t SIGN;
        wlf_regs__CORE__VERIFY__in_t VERIFY;
        wlf_regs__CORE__CORES__in_t CORES;
        wlf_regs__CORE__CHAINS__in_t CHAINS;
        wlf_regs__CORE__DROPPED__in_t DROPPED;
    } wlf_regs__CORE__in_t;

    typedef struct {
        logic swwe;
    } wlf_regs__LOCK__ROOT__in_t;

    typedef struct {
        wlf_regs__LOCK__ROOT__in_t ROOT;
    } wlf_regs__LOCK__in_t;

    typedef struct {
        logic wr_ack;
    } wlf_regs__value_r_desc_88bac316__external__in_t;

    typedef struct {
        logic wr_ack;
    } wlf_regs__value_r_desc_478a143d__external__in_t;

    typedef struct {
        logic wr_ack;
    } wlf_regs__value_r_desc_6300ab85__external__in_t;

    typedef struct {
        logic wr_ack;
    } wlf_regs__value_r_desc_bebb8420__external__in_t;

    typedef struct {
        logic wr_ack;
    } wlf_regs__value_r_desc_61db322e__external__in_t;

    typedef struct {
        logic wr_ack;
    } wlf_regs__DIGIT_desc_975f24a7__external__in_t;

    typedef struct {
        logic wr_ack;
    } wlf_regs__value_r_desc_cd5dde12__external__in_t;

    typedef struct {
        logic [31:0] next;
    } wlf_regs__RESULT__VALUE__in_t;

    typedef struct {
        wlf_regs__RESULT__VALUE__in_t VALUE;
    } wlf_regs__RESULT__in_t;

    typedef struct {
        logic wr_ack;
    } wlf_regs__ADDRESS_desc_c2f1854c__external__in_t;

    typedef struct packed {
        logic [31:0] VALUE;
    } wlf_regs__DATA_desc_6def61bf__external__fields__in_t;

    typedef struct {
        logic rd_ack;
        wlf_regs__DATA_desc_6def61bf__external__fields__in_t rd_data;
        logic wr_ack;
    } wlf_regs__DATA_desc_6def61bf__external__in_t;

    typedef struct {
        logic wr_ack;
    } wlf_regs__value_r_desc_6b011d44__external__in_t;

    typedef struct {
        logic wr_ack;
    } wlf_regs__MESSAGE_END_desc_a3acfeed__external__in_t;

    typedef struct {
        logic wipe;
        wlf_regs__FEATURES__in_t FEATURES;
        wlf_regs__STATUS__in_t STATUS;
        wlf_regs__EVENTS__in_t EVENTS;
        wlf_regs__IRQ_ENABLE__in_t IRQ_ENABLE;
        wlf_regs__SCHEMES__in_t SCHEMES;
        wlf_regs__value_r_desc_851409e3__external__in_t LAYER;
        wlf_regs__value_r_desc_8d22d44b__external__in_t TREE_HIGH;
        wlf_regs__value_r_desc_79e2c22a__external__in_t TREE_LOW;
        wlf_regs__value_r_desc_78528a05__external__in_t LEAF;
        wlf_regs__status_r_desc_5b667fd9__in_t NEXT;
        wlf_regs__VERDICT_desc_f6cacd9c__in_t VERDICT;
        wlf_regs__status_r_desc_e38b6285__in_t PROGRESS;
        wlf_regs__CORE__in_t CORE;
        wlf_regs__LOCK__in_t LOCK;
        wlf_regs__value_r_desc_88bac316__external__in_t PUB_SEED[8];
        wlf_regs__value_r_desc_478a143d__external__in_t SK_SEED[8];
        wlf_regs__value_r_desc_6300ab85__external__in_t KEY[8];
        wlf_regs__value_r_desc_bebb8420__external__in_t LEFT[8];
        wlf_regs__value_r_desc_61db322e__external__in_t RIGHT[8];
        wlf_regs__DIGIT_desc_975f24a7__external__in_t DIGIT;
        wlf_regs__value_r_desc_cd5dde12__external__in_t TAKEN;
        wlf_regs__RESULT__in_t RESULT[8];
        wlf_regs__ADDRESS_desc_c2f1854c__external__in_t ADDRESS;
        wlf_regs__DATA_desc_6def61bf__external__in_t DATA;
        wlf_regs__value_r_desc_6b011d44__external__in_t MESSAGE;
        wlf_regs__MESSAGE_END_desc_a3acfeed__external__in_t MESSAGE_END;
    } wlf_regs__in_t;

    typedef struct {
        logic value;
    } wlf_regs__EVENTS__DONE__out_t;

    typedef struct {
        logic value;
    } wlf_regs__EVENTS__ERROR__out_t;

    typedef struct {
        logic value;
    } wlf_regs__EVENTS__LISTENS__out_t;

    typedef struct {
        wlf_regs__EVENTS__DONE__out_t DONE;
        wlf_regs__EVENTS__ERROR__out_t ERROR;
        wlf_regs__EVENTS__LISTENS__out_t LISTENS;
    } wlf_regs__EVENTS__out_t;

    typedef struct {
        logic value;
    } wlf_regs__IRQ_ENABLE__DONE__out_t;

    typedef struct {
        logic value;
    } wlf_regs__IRQ_ENABLE__ERROR__out_t;

    typedef struct {
        logic value;
    } wlf_regs__IRQ_ENABLE__LISTENS__out_t;

    typedef struct {
        wlf_regs__IRQ_ENABLE__DONE__out_t DONE;
        wlf_regs__IRQ_ENABLE__ERROR__out_t ERROR;
        wlf_regs__IRQ_ENABLE__LISTENS__out_t LISTENS;
    } wlf_regs__IRQ_ENABLE__out_t;

    typedef struct {
        logic value;
    } wlf_regs__ZEROISE__START__out_t;

    typedef struct {
        wlf_regs__ZEROISE__START__out_t START;
    } wlf_regs__ZEROISE__out_t;

    typedef struct {
        logic [3:0] value;
        logic swmod;
    } wlf_regs__COMMAND__OP__out_t;

    typedef struct {
        logic [2:0] value;
    } wlf_regs__COMMAND__VARIANT__out_t;

    typedef struct {
        logic [7:0] value;
    } wlf_regs__COMMAND__INDEX__out_t;

    typedef struct {
        logic [7:0] value;
    } wlf_regs__COMMAND__START__out_t;

    typedef struct {
        logic [7:0] value;
    } wlf_regs__COMMAND__STOP__out_t;

    typedef struct {
        wlf_regs__COMMAND__OP__out_t OP;
        wlf_regs__COMMAND__VARIANT__out_t VARIANT;
        wlf_regs__COMMAND__INDEX__out_t INDEX;
        wlf_regs__COMMAND__START__out_t START;
        wlf_regs__COMMAND__STOP__out_t STOP;
    } wlf_regs__COMMAND__out_t;

    typedef struct packed {
        logic [31:0] VALUE;
    } wlf_regs__value_r_desc_851409e3__external__fields__out_t;

    typedef struct {
        logic req;
        logic req_is_wr;
        wlf_regs__value_r_desc_851409e3__external__fields__out_t wr_data;
        wlf_regs__value_r_desc_851409e3__external__fields__out_t wr_biten;
    } wlf_regs__value_r_desc_851409e3__external__out_t;

    typedef struct packed {
        logic [31:0] VALUE;
    } wlf_regs__value_r_desc_8d22d44b__external__fields__out_t;

    typedef struct {
        logic req;
        logic req_is_wr;
        wlf_regs__value_r_desc_8d22d44b__external__fields__out_t wr_data;
        wlf_regs__value_r_desc_8d22d44b__external__fields__out_t wr_biten;
    } wlf_regs__value_r_desc_8d22d44b__external__out_t;

    typedef struct packed {
        logic [31:0] VALUE;
    } wlf_regs__value_r_desc_79e2c22a__external__fields__out_t;

    typedef struct {
        logic req;
        logic req_is_wr;
        wlf_regs__value_r_desc_79e2c22a__external__fields__out_t wr_data;
        wlf_regs__value_r_desc_79e2c22a__external__fields__out_t wr_biten;
    } wlf_regs__value_r_desc_79e2c22a__external__out_t;

    typedef struct packed {
        logic [31:0] VALUE;
    } wlf_regs__value_r_desc_78528a05__external__fields__out_t;

    typedef struct {
        logic req;
        logic req_is_wr;
        wlf_regs__value_r_desc_78528a05__external__fields__out_t wr_data;
        wlf_regs__value_r_desc_78528a05__external__fields__out_t wr_biten;
    } wlf_regs__value_r_desc_78528a05__external__out_t;

    typedef struct {
        logic [23:0] value;
    } wlf_regs__NODE_INDEX__VALUE__out_t;

    typedef struct {
        wlf_regs__NODE_INDEX__VALUE__out_t VALUE;
    } wlf_regs__NODE_INDEX__out_t;

    typedef struct {
        logic [4:0] value;
    } wlf_regs__SET__HEIGHT__out_t;

    typedef struct {
        logic [1:0] value;
    } wlf_regs__SET__HASH__out_t;

    typedef struct {
        wlf_regs__SET__HEIGHT__out_t HEIGHT;
        wlf_regs__SET__HASH__out_t HASH;
    } wlf_regs__SET__out_t;

    typedef struct {
        logic [25:0] value;
    } wlf_regs__index_r_desc_4489a8b3__VALUE__out_t;

    typedef struct {
        wlf_regs__index_r_desc_4489a8b3__VALUE__out_t VALUE;
    } wlf_regs__index_r_desc_4489a8b3__out_t;

    typedef struct {
        logic [25:0] value;
    } wlf_regs__index_r_desc_bf589c3f__VALUE__out_t;

    typedef struct {
        wlf_regs__index_r_desc_bf589c3f__VALUE__out_t VALUE;
    } wlf_regs__index_r_desc_bf589c3f__out_t;

    typedef struct {
        logic value;
    } wlf_regs__LOCK__ROOT__out_t;

    typedef struct {
        wlf_regs__LOCK__ROOT__out_t ROOT;
    } wlf_regs__LOCK__out_t;

    typedef struct {
        logic value;
    } wlf_regs__DMA__MESSAGE__out_t;

    typedef struct {
        logic value;
    } wlf_regs__DMA__VERIFY__out_t;

    typedef struct {
        logic [29:0] value;
    } wlf_regs__DMA__BYTES__out_t;

    typedef struct {
        wlf_regs__DMA__MESSAGE__out_t MESSAGE;
        wlf_regs__DMA__VERIFY__out_t VERIFY;
        wlf_regs__DMA__BYTES__out_t BYTES;
    } wlf_regs__DMA__out_t;

    typedef struct {
        logic [1:0] value;
        logic swmod;
    } wlf_regs__SCHEME__KIND__out_t;

    typedef struct {
        logic [1:0] value;
    } wlf_regs__SCHEME__SIZE__out_t;

    typedef struct {
        logic [1:0] value;
    } wlf_regs__SCHEME__WIDTH__out_t;

    typedef struct {
        logic value;
    } wlf_regs__SCHEME__FAST__out_t;

    typedef struct {
        logic value;
    } wlf_regs__SCHEME__LINKS__out_t;

    typedef struct {
        wlf_regs__SCHEME__KIND__out_t KIND;
        wlf_regs__SCHEME__SIZE__out_t SIZE;
        wlf_regs__SCHEME__WIDTH__out_t WIDTH;
        wlf_regs__SCHEME__FAST__out_t FAST;
        wlf_regs__SCHEME__LINKS__out_t LINKS;
    } wlf_regs__SCHEME__out_t;

    typedef struct packed {
        logic [31:0] VALUE;
    } wlf_regs__value_r_desc_88bac316__external__fields__out_t;

    typedef struct {
        logic req;
        logic req_is_wr;
        wlf_regs__value_r_desc_88bac316__external__fields__out_t wr_data;
        wlf_regs__value_r_desc_88bac316__external__fields__out_t wr_biten;
    } wlf_regs__value_r_desc_88bac316__external__out_t;

    typedef struct packed {
        logic [31:0] VALUE;
    } wlf_regs__value_r_desc_478a143d__external__fields__out_t;

    typedef struct {
        logic req;
        logic req_is_wr;
        wlf_regs__value_r_desc_478a143d__external__fields__out_t wr_data;
        wlf_regs__value_r_desc_478a143d__external__fields__out_t wr_biten;
    } wlf_regs__value_r_desc_478a143d__external__out_t;

    typedef struct packed {
        logic [31:0] VALUE;
    } wlf_regs__value_r_desc_6300ab85__external__fields__out_t;

    typedef struct {
        logic req;
        logic req_is_wr;
        wlf_regs__value_r_desc_6300ab85__external__fields__out_t wr_data;
        wlf_regs__value_r_desc_6300ab85__external__fields__out_t wr_biten;
    } wlf_regs__value_r_desc_6300ab85__external__out_t;

    typedef struct packed {
        logic [31:0] VALUE;
    } wlf_regs__value_r_desc_bebb8420__external__fields__out_t;

    typedef struct {
        logic req;
        logic req_is_wr;
        wlf_regs__value_r_desc_bebb8420__external__fields__out_t wr_data;
        wlf_regs__value_r_desc_bebb8420__external__fields__out_t wr_biten;
    } wlf_regs__value_r_desc_bebb8420__external__out_t;

    typedef struct packed {
        logic [31:0] VALUE;
    } wlf_regs__value_r_desc_61db322e__external__fields__out_t;

    typedef struct {
        logic req;
        logic req_is_wr;
        wlf_regs__value_r_desc_61db322e__external__fields__out_t wr_data;
        wlf_regs__value_r_desc_61db322e__external__fields__out_t wr_biten;
    } wlf_regs__value_r_desc_61db322e__external__out_t;

    typedef struct {
        logic [31:0] value;
    } wlf_regs__value_r_desc_92086440__VALUE__out_t;

    typedef struct {
        wlf_regs__value_r_desc_92086440__VALUE__out_t VALUE;
    } wlf_regs__value_r_desc_92086440__out_t;

    typedef struct packed {
        logic [3:0] _reserved_31_28;
        logic [19:0] LEAF;
        logic [7:0] NUMBER;
    } wlf_regs__DIGIT_desc_975f24a7__external__fields__out_t;

    typedef struct {
        logic req;
        logic req_is_wr;
        wlf_regs__DIGIT_desc_975f24a7__external__fields__out_t wr_data;
        wlf_regs__DIGIT_desc_975f24a7__external__fields__out_t wr_biten;
    } wlf_regs__DIGIT_desc_975f24a7__external__out_t;

    typedef struct packed {
        logic [31:0] VALUE;
    } wlf_regs__value_r_desc_cd5dde12__external__fields__out_t;

    typedef struct {
        logic req;
        logic req_is_wr;
        wlf_regs__value_r_desc_cd5dde12__external__fields__out_t wr_data;
        wlf_regs__value_r_desc_cd5dde12__external__fields__out_t wr_biten;
    } wlf_regs__value_r_desc_cd5dde12__external__out_t;

    typedef struct packed {
        logic NODES;
        logic [30:0] WORD;
    } wlf_regs__ADDRESS_desc_c2f1854c__external__fields__out_t;

    typedef struct {
        logic req;
        logic req_is_wr;
        wlf_regs__ADDRESS_desc_c2f1854c__external__fields__out_t wr_data;
        wlf_regs__ADDRESS_desc_c2f1854c__external__fields__out_t wr_biten;
    } wlf_regs__ADDRESS_desc_c2f1854c__external__out_t;

    typedef struct packed {
        logic [31:0] VALUE;
    } wlf_regs__DATA_desc_6def61bf__external__fields__out_t;

    typedef struct {
        logic req;
        logic req_is_wr;
        wlf_regs__DATA_desc_6def61bf__external__fields__out_t wr_data;
        wlf_regs__DATA_desc_6def61bf__external__fields__out_t wr_biten;
    } wlf_regs__DATA_desc_6def61bf__external__out_t;

    typedef struct packed {
        logic [31:0] VALUE;
    } wlf_regs__value_r_desc_6b011d44__external__fields__out_t;

    typedef struct {
        logic req;
        logic req_is_wr;
        wlf_regs__value_r_desc_6b011d44__external__fields__out_t wr_data;
        wlf_regs__value_r_desc_6b011d44__external__fields__out_t wr_biten;
    } wlf_regs__value_r_desc_6b011d44__external__out_t;

    typedef struct packed {
        logic [7:0] COUNT;
        logic [23:0] BYTES;
    } wlf_regs__MESSAGE_END_desc_a3acfeed__external__fields__out_t;

    typedef struct {
        logic req;
        logic req_is_wr;
        wlf_regs__MESSAGE_END_desc_a3acfeed__external__fields__out_t wr_data;
        wlf_regs__MESSAGE_END_desc_a3acfeed__external__fields__out_t wr_biten;
    } wlf_regs__MESSAGE_END_desc_a3acfeed__external__out_t;

    typedef struct {
        wlf_regs__EVENTS__out_t EVENTS;
        wlf_regs__IRQ_ENABLE__out_t IRQ_ENABLE;
        wlf_regs__ZEROISE__out_t ZEROISE;
        wlf_regs__COMMAND__out_t COMMAND;
        wlf_regs__value_r_desc_851409e3__external__out_t LAYER;
        wlf_regs__value_r_desc_8d22d44b__external__out_t TREE_HIGH;
        wlf_regs__value_r_desc_79e2c22a__external__out_t TREE_LOW;
        wlf_regs__value_r_desc_78528a05__external__out_t LEAF;
        wlf_regs__NODE_INDEX__out_t NODE_INDEX;
        wlf_regs__SET__out_t SET;
        wlf_regs__index_r_desc_4489a8b3__out_t FIRST;
        wlf_regs__index_r_desc_bf589c3f__out_t END;
        wlf_regs__LOCK__out_t LOCK;
        wlf_regs__DMA__out_t DMA;
        wlf_regs__SCHEME__out_t SCHEME;
        wlf_regs__value_r_desc_88bac316__external__out_t PUB_SEED[8];
        wlf_regs__value_r_desc_478a143d__external__out_t SK_SEED[8];
        wlf_regs__value_r_desc_6300ab85__external__out_t KEY[8];
        wlf_regs__value_r_desc_bebb8420__external__out_t LEFT[8];
        wlf_regs__value_r_desc_61db322e__external__out_t RIGHT[8];
        wlf_regs__value_r_desc_92086440__out_t LANE_IN;
        wlf_regs__DIGIT_desc_975f24a7__external__out_t DIGIT;
        wlf_regs__value_r_desc_cd5dde12__external__out_t TAKEN;
        wlf_regs__ADDRESS_desc_c2f1854c__external__out_t ADDRESS;
        wlf_regs__DATA_desc_6def61bf__external__out_t DATA;
        wlf_regs__value_r_desc_6b011d44__external__out_t MESSAGE;
        wlf_regs__MESSAGE_END_desc_a3acfeed__external__out_t MESSAGE_END;
    } wlf_regs__out_t;
endpackage
/* verilator lint_on GENUNNAMED */
/* verilator lint_on MULTIDRIVEN */
/* verilator lint_on UNUSEDSIGNAL */
/* verilator lint_on UNUSEDPARAM */
/* verilator lint_on WIDTHEXPAND */
/* verilator lint_on WIDTHTRUNC */
