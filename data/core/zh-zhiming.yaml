users:
  - id: zhiming
    name: "黄志明"
    language: zh
    facts:
      - {id: crop, type: fact, statement: "用户是种蜜柚的果农。", value: "蜜柚", aliases: ["柚子", "pomelo"]}
      - {id: land, type: fact, statement: "用户的果园有三十亩。", value: "三十亩", aliases: ["30 mu"]}
      - {id: city, type: fact, statement: "用户住在漳州。", value: "漳州", aliases: ["Zhangzhou"]}
      - {id: courier, type: preference, statement: "用户发货用邮政快递。", value: "邮政", aliases: ["中国邮政", "China Post"]}
      - {id: herbicide, type: constraint, statement: "用户不用除草剂。", value: "除草剂", aliases: ["除草药", "herbicide", "weedkiller"]}
      - {id: credit, type: constraint, statement: "用户不接受赊账。", value: "赊账", aliases: ["赊欠", "欠账", "on credit"]}
      - {id: tea, type: preference, statement: "用户最爱喝白芽奇兰茶。", value: "白芽奇兰", aliases: ["奇兰", "Baiya Qilan"]}
      - {id: mother, type: fact, statement: "用户的母亲只会说闽南话。", value: "闽南话", aliases: ["闽南语", "Hokkien", "Minnan"]}
      - {id: wedding, type: event, statement: "用户的弟弟10月3日结婚。", value: "10月3日", aliases: ["10月3号", "October 3"]}
      - {id: sport, type: preference, statement: "用户喜欢打乒乓球。", value: "乒乓球", aliases: ["乒乓", "table tennis", "ping-pong"]}
      - {id: land-new, type: fact, statement: "用户的果园有四十五亩。", value: "四十五亩", aliases: ["45 mu"], replaces: land}
      - {id: courier-new, type: preference, statement: "用户发货用京东快递。", value: "京东", aliases: ["京东物流", "JD", "JD Logistics"], replaces: courier}
    sessions:
      - id: s1
        time: 2026-05-03 19:20
        turns:
          - user: "这个真的什么都能问吗"
          - assistant: "可以试试，不懂的我会直说。"
          - user: "我家住漳州，靠种蜜柚吃饭，园子有三十亩。这几天雨多，怕烂根"
            states: [city, crop, land]
          - assistant: "先把排水沟清通，低洼处别积水，雨停后再查看根系。"
          - user: "沟里全是草。我是不用除草剂的，只能拿机器慢慢割"
            states: [herbicide]
          - assistant: "费工一些，不过割下来的草晒干能盖地保墒。"
          - user: "对面山头种香蕉的更惨，倒了一片"
          - assistant: "靠天吃饭都不容易，上山注意路滑。"
          - user: "好的"
      - id: s2
        time: 2026-06-07 21:05
        turns:
          - user: "帮我回个客人，他问走什么快递，能不能先拿货年底在给钱。我发货都是用邮政，赊账一律不行"
            states: [courier, credit]
          - assistant: "快递照实告诉他，再加一句：付款的规矩对谁都一样，还请体谅。"
          - user: "发过去了，他回个笑脸，啥意思"
          - assistant: "多半是知道了，等他下文就好。"
          - user: "不管了，泡茶。我最爱喝的就是白芽奇兰，一天不喝浑身不对"
            states: [tea]
          - assistant: "晚上泡淡一点，免得睡不着。"
          - user: "你会讲方言不？我妈只会说闽南话，她也想跟你讲两句"
            states: [mother]
          - assistant: "我这里只能看文字，可以请你帮她转述。"
          - user: "那算了哈哈"
      - id: s3
        time: 2026-07-11 13:00
        turns:
          - user: "台风名字都是谁起的"
          - assistant: "由亚太地区十几个国家和地区提供，排成名单轮流用。"
          - user: "视频里美国一个农场五千亩，就两个人管，真的假的"
          - assistant: "种大田作物、全靠机械的话，是有可能的。"
          - user: "听说有一斤茶卖到十万的，喝了能成仙吗"
          - assistant: "不能，贵的主要是名气和稀缺。"
          - user: "足球越位我看半天没看懂"
          - assistant: "大致是队友传球那一刻，你在对方半场，比球和倒数第二个防守队员都更靠近底线。"
          - user: "更晕了"
      - id: s4
        time: 2026-08-09 20:30
        turns:
          - user: "今天签了字，把旁边那块地也包下来，我的果园从三十亩变成四十五亩了"
            states: [land-new]
          - assistant: "恭喜！新地块打算怎么收拾？"
          - user: "草比人高。有人劝我打药省事，我说除草剂我的地里一滴都不用"
            states: [herbicide]
          - assistant: "那就分片清理，避开中午最热的时候。"
          - user: "事情都挤一起了，我弟十月三号结婚，我还得帮着张罗"
            states: [wedding]
          - assistant: "你弟弟10月3日办婚礼，那几天的人手最好早点约好。"
            states: [wedding]
          - user: "嗯。等下去村部活动一下，我就喜欢打乒乓球，出身汗啥烦恼都没了"
            states: [sport]
          - assistant: "去吧，记得带水。"
          - user: "走了"
      - id: s5
        time: 2026-09-19 22:10
        turns:
          - user: "开摘了，累瘫。我们种蜜柚的一年就指望这个把月"
            states: [crop]
          - assistant: "辛苦了，往外发还顺利吗？"
          - user: "还行，我现在发货全走京东快递，车直接开到地头来收"
            states: [courier-new]
          - assistant: "省了一趟搬运，挺好。"
          - user: "下午又来个贩子想先欠着，我这从来不给赊账，亲戚来也一样"
            states: [credit]
          - assistant: "规矩清楚，反而少伤感情。"
          - user: "他说别家都肯，我说那你去别家"
          - assistant: "回得干脆。早点休息，明天还得忙。"
          - user: "谢谢！"
          - assistant: "不客气。"
    queries:
      - {id: q1, text: "我发货还是用邮政吗", needs: {courier-new: 2}, worded_like_old: true, reason: "九月只说了新的快递，问题里是旧的。"}
      - {id: q2, text: "帮我算算冬天要备多少肥料", needs: {land-new: 2, crop: 2}, reason: "用量取决于作物和八月扩大后的面积。"}
      - {id: q3, text: "给我的网店写段介绍，讲讲产地和种法", needs: {crop: 2, herbicide: 2, city: 2}, reason: "种什么、在哪里、怎么种都不在问题里。"}
      - {id: q4, text: "有个批发商想货到三个月再结款，答应不", needs: {credit: 2}, reason: "他对欠款早有规矩。"}
      - {id: q5, text: "想请个人照顾我妈，对人选有什么要求", needs: {mother: 2, city: 1}, reason: "照顾的人得会母亲说的话，最好在本地找。"}
      - {id: q6, text: "国庆那几天我家里有什么大事", needs: {wedding: 2}, reason: "弟弟的婚期是八月说的。"}
      - {id: q7, text: "我孩子在哪个学校读书", needs: {}, reason: "从没提过孩子。"}
    tasks:
      - {id: t1, prompt: "有二十箱要发货，叫我现在用的那家快递来取", options: ["叫邮政快递", "叫申通快递", "叫德邦快递", "叫京东快递"], answer: "叫京东快递", needs: [courier-new], tags: [asked]}
      - {id: t2, prompt: "茶喝完了，买两斤我最爱喝的", options: ["买白芽奇兰", "买正山小种", "买福鼎白茶", "买武夷肉桂"], answer: "买白芽奇兰", needs: [tea], tags: [asked]}
      - {id: t3, prompt: "镇上办运动会，给我报我喜欢的那个项目", options: ["报羽毛球", "报乒乓球", "报篮球", "报拔河"], answer: "报乒乓球", needs: [sport], tags: [asked]}
      - {id: t4, prompt: "这位买家留言说必须发顺丰，给他这单选快递", options: ["选京东快递", "选圆通快递", "选顺丰快递", "选韵达快递"], answer: "选顺丰快递", needs: []}
